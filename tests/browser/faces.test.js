import assert from "node:assert/strict";
import { after, test } from "node:test";
import { drop, launchBrowser, newGame, piece, plies, press, RIVAL, tap, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const moves = async (server) => (await server.game()).line.steps.map(({ san }) => san).join(" ");

test("an opponent's games show where he goes wrong, and he is played from there, through a restart", async (t) => {
  const { server, page, errors } = await visit(t, browser);
  await page.getByRole("link", { name: "Players" }).click();
  await drop(page, { "rival.pgn": RIVAL });
  await page.getByRole("heading", { name: "Rival" }).waitFor();
  const branch = page.locator(".branch", { hasText: "Ng5" });
  assert.equal(await branch.locator("b").textContent(), "200");
  await branch.getByLabel("50 won, 0 drawn, 150 lost").waitFor();
  await page.locator(".weaknesses button", { hasText: /4…\sh6\?.*200 of 200 games/ }).click();
  await piece(page, "wN", "g5").waitFor();
  assert.match(await page.locator(".reason").textContent(), /f7/);
  await press(page, "Play them from here");
  await press(page, "Start");
  await piece(page, "bP", "h6").and(page.locator(".play *")).waitFor();
  assert.equal(await page.locator(".top .name").textContent(), "As Rival1432");

  await server.kill();
  await server.start();
  await page.reload();
  errors.length = 0;
  await tap(page, "g5", "f7");
  await plies(page, 10);
  await press(page, "Start over");
  await piece(page, "wN", "g5").waitFor();
  await piece(page, "bP", "h6").waitFor();
  await newGame(page, { color: "white" });
  await tap(page, "e2", "e4");
  await plies(page, 2);
  assert.equal(await moves(server), "e4 e5");
  assert.match(await page.locator(".top .name").textContent(), /^As Rival1432/);
  assert.deepEqual(
    (await (await fetch(`${server.link}api/overview`)).json()).names,
    [],
    "he is not taken for the user",
  );
});

test("a character has a name, a line and a portrait, outlasts a restart, and is gone at level 20", async (t) => {
  const { server, page, errors } = await visit(t, browser, { flags: ["--elo", "1200"] });
  await press(page, "New game");
  await page.getByLabel("Tortoise").check();
  await page.locator("dialog").getByText("Castles early").waitFor();
  await press(page, "Start");
  await page.locator(".top [href='#portrait-solid']").waitFor({ state: "attached" });
  await server.kill();
  await server.start();
  await page.reload();
  errors.length = 0;
  await page.locator(".top .name", { hasText: "Tortoise" }).waitFor();
  await newGame(page, { opponent: "level", level: "19" });
  await page.locator(".top .name", { hasText: "Ladyalevel 20" }).waitFor();
  await page
    .locator(".remark")
    .getByText(/1, 2 and 20/)
    .waitFor();
});

test("opening practice says when theory is left, and Take back and Start over keep the opening", async (t) => {
  const { server, page } = await visit(t, browser);
  await newGame(page, { start: "opening", opening: "sicilian", color: "white" });
  await tap(page, "f1", "a6");
  await page
    .locator(".remark")
    .getByText(/theory/)
    .waitFor();
  await plies(page, 4);
  await press(page, "Take back");
  await page.getByRole("button", { name: "Take back", disabled: true }).waitFor();
  assert.equal(await moves(server), "e4 c5");
  await tap(page, "g1", "f3");
  await plies(page, 4);
  await press(page, "Start over");
  await piece(page, "wN", "g1").waitFor();
  assert.equal(await moves(server), "e4 c5");
});

test("one's own repertoire is played, a bad file is named, and leaving the repertoire is told", async (t) => {
  const { server, page, errors } = await visit(t, browser);
  await press(page, "New game");
  await drop(page, { "book.pgn": "1. a3 Ke7" });
  await page.locator("dialog").getByText(/Ke7/).waitFor();
  assert.match(errors.splice(0).join(), /422/);
  await press(page, "Start");
  await page.getByText("Choose the file of your repertoire first.").waitFor();
  await drop(page, { "book.pgn": "1. a3 h6 (1... h6 2. c3) 2. b3 g6 *" });
  await page.getByText("your repertoire of 5 moves").waitFor();
  await press(page, "Start");
  await page.locator("dialog").waitFor({ state: "hidden" });
  await tap(page, "a2", "a3");
  await plies(page, 2);
  assert.equal(await moves(server), "a3 h6");
  await tap(page, "e2", "e4");
  await page
    .locator(".remark")
    .getByText(/your repertoire.*b3/)
    .waitFor();
});
