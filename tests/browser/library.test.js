import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { BINARY, drop, EXPORT, launchBrowser, piece, press, square, tap, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const GAMES = EXPORT.split(/(?=\[Event )/);
const reviewed = (page, games) => page.locator(".findings .heading", { hasText: `${games} games` }).waitFor();
const isAtBottom = async (page, rank) =>
  (await page.locator(".squares [data-square]").last().getAttribute("data-rank")) === rank;

test("a dropped export shows the commonest weakness, whose position opens and is retried, through a restart", async (t) => {
  const { server, page, errors } = await visit(t, browser);
  await drop(page, { "export.pgn": EXPORT });
  await reviewed(page, 10);
  assert.equal(await page.locator(".chip").textContent(), "Dana");
  const habit = page.locator(".habit").first();
  const title = await habit.locator("h3").textContent();
  const evidence = await habit.locator("p").textContent();
  assert.match(title, /pieces to be taken/);
  const report = execFileSync(BINARY, ["review", "--lang=en", "--player=Dana"], { input: EXPORT, encoding: "utf8" });
  assert.ok(report.replaceAll(/\s+/g, " ").includes(`What to work on: ${title} ${evidence}`), report);
  const accuracies = await page.locator(".game .accuracy").allTextContents();
  assert.deepEqual(accuracies, [...report.matchAll(/, Dana: accuracy (\d+%)/g)].map((found) => found[1]).reverse());

  async function openPosition() {
    await habit.getByText("More positions").click();
    await habit.locator("a", { hasText: "Qh4" }).click();
  }
  await openPosition();
  await page.getByRole("heading", { name: /Qh4\?\? Blunder/ }).waitFor();
  const reason = await page.locator(".reason").textContent();
  assert.ok(await isAtBottom(page, "8"));
  assert.equal(await page.locator(".explorer select").inputValue(), "1234");
  assert.deepEqual(await page.locator(".lessons h3").allTextContents(), ["Your lessons"]);

  await press(page, "Retry these");
  await tap(page, "d8", "h4");
  await page.getByRole("heading", { name: "Not this one" }).waitFor();
  assert.ok(reason.startsWith(await page.locator(".task > p").textContent()));
  await press(page, "Try again");
  await tap(page, "b8", "c6");
  await page.getByRole("heading", { name: "Good move" }).waitFor();
  await page.getByText("Looking for lessons").waitFor({ state: "hidden" });
  const { cards } = server.retries();
  const isDanas = ({ fen, source }) => source.split(" – ")[fen.includes(" w ") ? 0 : 1] === "Dana";
  assert.ok(cards.length >= 6 && cards.every(isDanas));

  await server.kill();
  await server.start();
  await page.goto(`${server.link}?lang=en#games`);
  errors.length = 0;
  await reviewed(page, 10);
  assert.equal(await habit.locator("h3").textContent(), title);
  assert.deepEqual(await page.locator(".game .accuracy").allTextContents(), accuracies);
  await habit.getByRole("button", { name: "Retry these" }).click();
  await page
    .getByText(/^In the game you played/)
    .first()
    .waitFor();
  assert.ok(server.retries().cards.some(({ played, solved }) => played === "d8h4" && solved === 0));

  await page.goBack();
  await openPosition();
  await page.locator(".movable").first().waitFor();
  await page.locator(".graph").waitFor();
  await press(page, "Play on from here");
  await page.locator(".play").waitFor();
  const { player, opponent } = await server.game();
  assert.deepEqual([player, opponent], ["black", { rating: 1234 }]);
});

test("a copy of a game with another result is named, and the first result stays", async (t) => {
  const { page } = await visit(t, browser);
  const game = (result) => `[White "Ann"]\n[Black "Bob"]\n[Result "${result}"]\n\n1. e4 e5 2. Nf3 ${result}\n\n`;
  await drop(page, { "both.pgn": game("1-0") + game("0-1") });
  await page.getByText("Ann – Bob: the library has this game with another result").waitFor();
  await page.locator(".game").first().waitFor();
  assert.equal(await page.locator(".game").count(), 1);
});

test("several files join at once, each game once; the name is asked for once, and can be taken back", async (t) => {
  const { server, page } = await visit(t, browser);
  await drop(page, { "one.pgn": GAMES[0], "notes.pgn": "1. Ke2", "both.pgn": GAMES[0] + GAMES[1] });
  await page.getByText("2 games added. 1 was here already.").first().waitFor();
  await page.getByText(/notes.pgn: .*Ke2/).waitFor();
  await press(page, "Dana 2 games");
  await reviewed(page, 2);
  await page.reload();
  await page.locator(".chip").waitFor();
  assert.equal(await page.locator(".question").count(), 0);

  await drop(page, { "export.pgn": EXPORT });
  await press(page, "Undo");
  await page.locator(".receipt").waitFor({ state: "hidden" });
  await reviewed(page, 2);
  assert.equal(await page.locator(".game").count(), 2);

  await page.getByRole("link", { name: "Retry" }).click();
  await page.getByText("2 positions for today").waitFor();
  await page.getByRole("link", { name: "Review" }).click();
  await press(page, "I am not Dana");
  await page.locator(".chip").waitFor({ state: "detached" });
  assert.deepEqual(server.retries().cards, []);
});

test("on a phone a tapped lesson comes into view", async (t) => {
  const { page } = await visit(t, browser, { viewport: { width: 360, height: 640 } });
  await drop(page, { "one.pgn": GAMES[1] });
  await page.locator(".lessons .small").last().click();
  await piece(page, "bQ", "h4").waitFor();
  const [corner, reason] = [await square(page, "a8").boundingBox(), await page.locator(".reason").boundingBox()];
  assert.ok(corner.y >= -1 && reason.y < 640, `${corner.y} ${reason.y}`);
});
