import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  assertAccessible,
  drop,
  launchBrowser,
  paste,
  piece,
  plies,
  press,
  SCHOLARS_MATE,
  tap,
  visit,
} from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

test("a pasted game is reviewed, and its lines are played on the board", async (t) => {
  const { page } = await visit(t, browser);
  await paste(page, SCHOLARS_MATE);
  await press(page, "Nf6??");
  assert.match(await page.locator(".reason").textContent(), /mate/i);
  assert.match(await page.locator(".about").textContent(), /^In place of 3…\sNf6\. .* \d+% of people/);
  await page.locator(".choices:not([inert])").last().getByRole("button", { name: "g6" }).waitFor();
  await press(page, "Play this line on the board: Better");
  await piece(page, "bN", "g8").waitFor();
  await page.getByRole("heading", { name: /^Better: 3…/ }).waitFor();
  await press(page, "Back to the game");
  await piece(page, "bN", "f6").waitFor();
  await tap(page, "h5", "h3");
  await piece(page, "wQ", "h3").waitFor();
  assert.match(await page.locator(".trial [aria-current]").textContent(), /Qh3/);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowRight");
  await piece(page, "wQ", "f7").waitFor();
  await page.reload();
  await page.locator(".graph").waitFor();
});

test("a lesson punishes a bad move, takes any good one, and can be played on", async (t) => {
  const { server, page } = await visit(t, browser);
  await paste(page, SCHOLARS_MATE);
  await page.getByText("Black’s lessons").waitFor();
  assert.equal(await page.getByText("Retry these").count(), 0, "nobody has said whose game it is");
  await press(page, "I was Black");
  await press(page, "Nf6??");
  const reason = await page.locator(".reason").textContent();
  await press(page, "Retry these");
  await page.getByRole("heading", { name: "Find a better move for Black" }).waitFor();
  await tap(page, "a7", "a6");
  await piece(page, "wQ", "f7").waitFor();
  await press(page, "Try again");
  await tap(page, "d8", "e7");
  await page.getByRole("heading", { name: "Good move" }).waitFor();
  assert.ok((await page.locator(".task").textContent()).includes(reason.split(" Stronger was")[0]));
  await press(page, "Play on from here");
  await plies(page, 2);
  await piece(page, "bQ", "e7").waitFor();
  await page.getByRole("link", { name: "Retry" }).click();
  await page.getByText("1 position will come back").waitFor();

  const record = server.retries();
  writeFileSync(server.retryFile, JSON.stringify({ ...record, cards: [{ ...record.cards[0], due: "2001-02-03" }] }));
  await page.reload();
  await tap(page, "g7", "g6");
  await page.getByRole("heading", { name: "Good move" }).waitFor();
});

test("a puzzle can be skipped or dropped, a near miss passes, and a solution has its reason and steps", async (t) => {
  const { server, page } = await visit(t, browser);
  const card = (fen, played, better, source) => ({ fen, played, better, source, rating: 1200, due: "2001-02-03" });
  const scholars = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";
  const opening = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
  const cards = [
    card(scholars, "g8f6", "g7g6", "Mated"),
    card(opening, "d1g4", "g1f3", "Unwanted"),
    card(opening, "f1a6", "g1f3", "Near"),
  ];
  writeFileSync(server.retryFile, JSON.stringify({ version: 1, games: [], cards }));
  await page.getByRole("link", { name: "Retry" }).click();
  await page.getByText("Mated", { exact: true }).waitFor();
  await press(page, "Skip");
  await page.getByText("Unwanted", { exact: true }).waitFor();
  await press(page, "Don't ask again");
  await page.getByText("Near", { exact: true }).waitFor();
  await tap(page, "h2", "h3");
  await page.getByRole("heading", { name: "Playable, but there is better" }).waitFor();
  await press(page, "Next");
  await page.getByText("Mated", { exact: true }).waitFor();
  assert.equal(server.retries().cards.length, 1);

  await press(page, "Show the solution");
  await page.locator(".task p", { hasText: "Qxf7#" }).waitFor();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator(".line div button").nth(1).getAttribute("aria-current"), "step");
});

test("a refusal keeps the answer back, and the answer is told by what it achieves", async (t) => {
  const { server, page } = await visit(t, browser);
  const fen = "6k1/pp3pp1/n1q4p/3N4/8/1Q5P/PP3PP1/6K1 w - - 1 26";
  const cards = [{ fen, played: "d5c3", better: "d5e7", source: "Fork", rating: 1200, due: "2001-02-03" }];
  writeFileSync(server.retryFile, JSON.stringify({ version: 1, games: [], cards }));
  await page.getByRole("link", { name: "Retry" }).click();
  await page.getByText("Fork", { exact: true }).waitFor();
  await tap(page, "g1", "h2");
  await page.getByRole("heading", { name: "Not this one" }).waitFor();
  assert.doesNotMatch(await page.locator(".task").textContent(), /Ne7/);
  await press(page, "Try again");
  await tap(page, "d5", "e7");
  await page.getByRole("heading", { name: "Good move" }).waitFor();
  assert.match(await page.locator(".task > p").first().textContent(), /^26\.\sNe7\+: the knight on e7 forks/);
});

test("games that were never reviewed are listed, can be downloaded, and give their lessons", async (t) => {
  const archive = `[Ladya "player=black rating=1200 game=1"]\n${SCHOLARS_MATE}`;
  const { page } = await visit(t, browser, { archive });
  await page.getByRole("link", { name: "Review" }).click();
  for (const [name, file, content] of [
    ["Download PGN", "Ann-Boris.pgn", /Nf6 \$4 .*Blunder/s],
    ["Download all", "games.pgn", /4\. Qxf7# 1-0/],
  ]) {
    const arrival = page.waitForEvent("download");
    await page.getByLabel(name).or(page.getByText(name)).click();
    assert.equal((await arrival).suggestedFilename(), file);
    assert.match(readFileSync(await (await arrival).path(), "utf8"), content);
  }
  await page.getByRole("link", { name: "Retry" }).click();
  await page.getByText("In the game you played 3… Nf6.").first().waitFor();
});

test("a dropped file offers its games and names its faults, and markup in it stays text", async (t) => {
  const { page } = await visit(t, browser);
  const marked = '[White "<img src=x>"]\n[Black "B"]\n\n1. d4 { [%clk 0:01:00] <i>mine</i> } *\n';
  await drop(page, { "club.pgn": `${SCHOLARS_MATE}\n[White "C"]\n\n1. Ke2 *\n\n${marked}` });
  await page.getByText(/club.pgn: game 2.*Ke2/).waitFor();
  await page.locator(".games").getByText("<img src=x>").click();
  await press(page, "d4");
  assert.equal(await page.locator("blockquote").textContent(), "<i>mine</i>");
  assert.equal(await page.locator("main img, main i").count(), 0);
});

test("a pasted game with a fault is named, and stays in the field to be mended", async (t) => {
  const { page } = await visit(t, browser);
  const faulty = SCHOLARS_MATE.replace("Bc4", "Bc5");
  await paste(page, faulty);
  await page.getByRole("alert").getByText(/Bc5/).waitFor();
  assert.equal(await page.locator("textarea").inputValue(), faulty);
  await assertAccessible(page);
});

test("a pasted position shows what people and the engine play there", async (t) => {
  const { page } = await visit(t, browser);
  await paste(page, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n");
  await press(page, "Ra8# #1");
  await piece(page, "wR", "a8").waitFor();
  assert.equal(await page.locator(".chart, .figures").count(), 0);
});

test("a file past the limit is refused before it is sent", async (t) => {
  const { page } = await visit(t, browser);
  await page.getByRole("link", { name: "Review" }).click();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "big.pgn"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await page.getByText("big.pgn: That is more than 64 MB").waitFor();
});
