import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  assertAccessible,
  drag,
  launchBrowser,
  newGame,
  piece,
  plies,
  press,
  square,
  tap,
  type,
  visit,
} from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

test("a whole game ends in mate, is saved, and is one click from its review", async (t) => {
  const { server, page } = await visit(t, browser);
  // Level 1 never changes, and with this seed it allows the scholar's mate.
  await drag(page, "e2", "e4");
  await plies(page, 2);
  await tap(page, "f1", "c4");
  await plies(page, 4);
  await type(page, "Qf3");
  await plies(page, 6);
  await press(page, "Offer draw");
  await page.locator(".remark p").first().waitFor();
  await press(page, "Hint");
  await page.locator(".arrow.good").waitFor({ state: "attached" });
  const { hint } = await server.game();
  await drag(page, hint.from, hint.to);
  await square(page, "e8").and(page.locator(".check")).waitFor();
  assert.equal(await page.locator(".result").textContent(), "1–0");
  assert.match(server.saved(), /#\s1-0/);
  await assertAccessible(page);
  await press(page, "Review the game");
  await page.locator(".graph").waitFor();
});

test("a move shows before the server has answered", async (t) => {
  const { page } = await visit(t, browser);
  await page.route("**/api/game?lang=en", () => {});
  await square(page, "g1").click();
  assert.equal(await page.locator(".target").count(), 2);
  await square(page, "f3").click();
  await piece(page, "wN", "f3").waitFor();
  assert.equal(await page.locator(".last").count(), 2);
});

test("a reload, a second tab and a killed server go on with the same game", async (t) => {
  const { server, page, errors } = await visit(t, browser);
  await newGame(page, { clock: "timed" });
  await tap(page, "e2", "e4");
  await plies(page, 2);
  const moves = await page.locator(".moves").textContent();
  await page.reload();
  await plies(page, 2);
  assert.equal(await page.locator(".moves").textContent(), moves);

  const second = await page.context().newPage();
  await second.goto(server.link);
  await tap(second, "b1", "c3");
  await plies(page, 4);
  await second.close();
  assert.deepEqual(errors, []);

  const before = await server.game();
  await server.kill();
  await page.getByText("Ladya is not answering").waitFor();
  await server.start();
  await page.locator(".banner").waitFor({ state: "hidden" });
  const resumed = await server.game();
  assert.deepEqual(resumed.line, before.line);
  assert.equal(resumed.clock.black, before.clock.black);
  await tap(page, "g1", "f3");
  await plies(page, 6);
  assert.equal(server.saved().match(/\[Event /g).length, 1);
  assert.match(server.saved(), /\[TimeControl "600\+5"\]/);
  // The browser itself logs each request that found no server.
  assert.deepEqual(
    errors.splice(0).filter((error) => !error.includes("net::ERR_")),
    [],
  );
});

test("promotion asks, and can be called off", async (t) => {
  const { server, page } = await visit(t, browser);
  await newGame(page, { start: "fen", fen: "7k/1P5p/8/8/8/8/7P/K7 w - - 0 1" });
  await drag(page, "b7", "b8");
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await tap(page, "b7", "b8");
  await press(page, "white knight");
  await piece(page, "wN", "b8").waitFor();
  await plies(page, 2);
  assert.match(server.saved(), /1\. b8=N/);
});

test("in Chess960 the king castles onto its rook", async (t) => {
  const { server, page } = await visit(t, browser);
  await newGame(page, { start: "chess960", number: "3" });
  await piece(page, "wK", "f1").waitFor();
  await drag(page, "f1", "g1");
  await plies(page, 2);
  await piece(page, "wK", "g1").waitFor();
  await piece(page, "wR", "f1").waitFor();
  assert.match(server.saved(), /\[Variant "fischerandom"\].*1\. O-O/s);
});

test("a player who runs out of time loses", async (t) => {
  const archive = '[Ladya "player=white level=1 board=true clock=60+0/1500/60000"]\n\n*';
  const { server, page } = await visit(t, browser, { archive });
  await tap(page, "d2", "d4");
  assert.equal(await page.locator(".result").textContent(), "0–1");
  assert.equal(await page.locator(".bottom .clock").textContent(), "0:00.0");
  assert.match(server.saved(), /\[Termination "time forfeit"\].* 0-1$/ms);
  await assertAccessible(page);
});

test("the keyboard alone moves, steps, takes back and resigns, and each move is announced", async (t) => {
  const { page } = await visit(t, browser);
  const keys = async (names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  await keys("Tab Tab Tab Tab Tab Tab Tab Enter ArrowUp ArrowUp Enter");
  await plies(page, 2);
  assert.match(await page.getByRole("log").textContent(), /e4/);
  await type(page, "knight to f3");
  await plies(page, 4);
  await keys("ArrowLeft ArrowLeft");
  await piece(page, "wN", "g1").waitFor();
  await keys("End");
  await piece(page, "wN", "f3").waitFor();
  await page.getByRole("button", { name: "Take back" }).press("Enter");
  await piece(page, "wN", "g1").waitFor();
  await keys("Tab Tab Tab Enter Enter");
  assert.equal(await page.locator(".result").textContent(), "0–1");
});

test("the tutor stops a blunder with its reason, until it is taken back or kept", async (t) => {
  const { server, page } = await visit(t, browser);
  await newGame(page, { start: "fen", fen: "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1" });
  await page.getByLabel("Tutor").click();
  await tap(page, "b1", "b7");
  assert.match(await page.locator(".notice p").textContent(), /mate/i);
  await press(page, "Try another move");
  await tap(page, "b1", "b6");
  await page.locator(".notice p").waitFor();
  assert.equal((await server.game()).line.steps.length, 1);
  await press(page, "Play it anyway");
  await plies(page, 2);
});

test("an opening, odds and a drill are set up as chosen", async (t) => {
  const { server, page } = await visit(t, browser);
  await newGame(page, { start: "opening", opening: "italian game", color: "black" });
  await piece(page, "wB", "c4").waitFor();
  assert.equal(await page.locator(".opening").textContent(), "Italian Game");
  await newGame(page, { start: "odds", color: "white" });
  assert.match((await server.game()).line.fen, /^rnb1kbnr/);
  await newGame(page, { start: "mate", pieces: "twoRooks" });
  assert.deepEqual(Object.values((await server.game()).line.start.pieces).sort(), ["bK", "wK", "wR", "wR"]);
});

test("on any address the page works under its secret link, and nothing is told without it", async (t) => {
  const { server, page } = await visit(t, browser, { address: "0.0.0.0:0" });
  await tap(page, "e2", "e4");
  await plies(page, 2);
  assert.equal((await fetch(`${server.link}api/games.pgn`)).status, 200);
  assert.equal((await fetch(new URL("/api/games.pgn", server.link))).status, 403);
});
