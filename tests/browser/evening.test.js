// The play screen off its happy path: small windows, questions, double clicks, premoves, drills and sounds.

import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, drag, launchBrowser, newGame, piece, plies, press, tap, type, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const focused = (page) => page.evaluate(() => document.activeElement.textContent);
const moves = async (server) => (await server.game()).line.steps.map((step) => step.san).join(" ");

/** Keeps Ladya from moving until the returned function is called. */
async function holdReply(page) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/api/reply*", (route) => released.then(() => route.continue()));
  return release;
}

/** Each must lie in the window, with nothing over it and no scrolling. */
async function assertInView(page, selector) {
  const hidden = await page.locator(selector).evaluateAll((elements) =>
    elements.flatMap((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const x = (left + right) / 2;
      const isSeen = (y) => element.contains(document.elementFromPoint(x, y));
      return left >= 0 && right <= innerWidth && isSeen(top + 2) && isSeen(bottom - 2) ? [] : [element.outerHTML];
    }),
  );
  assert.deepEqual(hidden, []);
}

for (const [width, height] of [
  [360, 640],
  [740, 360],
  [1366, 625],
]) {
  for (const locale of ["en-US", "ru-RU"]) {
    test(`the board, both clocks and each question are in view at ${width}×${height}, ${locale}`, async (t) => {
      const archive = '[Ladya "player=white level=1 board=true clock=600+0/600000/600000 tutor=true"]\n\n1. e4 e5 *';
      const { page } = await visit(t, browser, { viewport: { width, height }, locale, archive });
      async function check(name, asked) {
        await page.locator(asked).first().waitFor();
        const folder = process.env.SCREENSHOTS;
        if (folder) await page.screenshot({ path: `${folder}/${name}-${width}x${height}-${locale}.png` });
        await assertInView(page, `.squares, .clock, ${asked}`);
      }
      await check("turn", ".actions button");
      await tap(page, "f1", "a6");
      await check("tutor", ".notice :is(h2, button)");
      await assertAccessible(page);
      await page.keyboard.press("Escape");
      await piece(page, "wB", "f1").waitFor();
      await type(page, locale === "ru-RU" ? "сдаюсь" : "resign");
      await check("typed", ".remark :is(p, button)");
      await page.keyboard.press("Escape");
      await page.locator(".remark button").first().waitFor({ state: "detached" });
      await page.locator(".actions button").last().click();
      await check("resign", ".notice :is(h2, button)");
      await page.keyboard.press("Enter");
      await page.locator(".result").waitFor();
      await check("result", ".notice :is(h2, p, button)");
    });
  }
}

test("a question takes the focus, outlasts Ladya's move, and Escape closes it", async (t) => {
  const { page } = await visit(t, browser);
  const release = await holdReply(page);
  await tap(page, "e2", "e4");
  await page.getByText("thinking…").waitFor();
  await press(page, "Resign");
  release();
  await plies(page, 2);
  assert.ok(await page.getByRole("alertdialog").locator("button:focus").isVisible());
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("alertdialog").count(), 0);
  assert.equal(await page.locator(".actions button:focus").textContent(), "Resign");
});

test("a question does not outlast its game, and a new game brings the board back into view", async (t) => {
  const { page } = await visit(t, browser, { archive: "1. e4 e5 *", viewport: { width: 360, height: 640 } });
  await press(page, "Resign");
  await newGame(page, {});
  await page.getByText("Back to the unfinished game").waitFor();
  assert.equal(await page.getByRole("alertdialog").count(), 0);
  await assertInView(page, ".squares");
});

test("taking back after the end asks first", async (t) => {
  const { server, page } = await visit(t, browser);
  await newGame(page, { start: "fen", fen: "7k/8/6K1/8/8/8/8/R7 w - - 0 1" });
  await tap(page, "a1", "a8");
  await page.locator(".result").waitFor();
  await press(page, "Take back");
  await press(page, "Cancel");
  assert.match(server.saved(), /Ra8# 1-0/);
  await press(page, "Take back");
  await page.keyboard.press("Enter");
  await piece(page, "wR", "a1").waitFor();
});

test("a double click acts once", async (t) => {
  const { server, page } = await visit(t, browser, { archive: "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 *" });
  await page.getByRole("button", { name: "Take back" }).dblclick({ delay: 60 });
  await page.getByLabel("Tutor").dblclick({ delay: 60 });
  await press(page, "Hint");
  await page.locator(".arrow.good").waitFor({ state: "attached" });
  assert.equal(await moves(server), "e4 e5 Nf3 Nc6");
  assert.ok((await server.game()).tutor);
});

test("a game that was left by New game or by Play on from here can be resumed", async (t) => {
  const { server, page } = await visit(t, browser, { archive: "1. e4 e5 2. Nf3 Nc6 *" });
  await newGame(page, {});
  await press(page, "Back to the unfinished game");
  await plies(page, 4);

  await page.locator("nav [href='#games']").click();
  await page.locator(".game").click();
  await page.locator(".moves button").nth(1).click();
  await page.locator(".movable").first().waitFor();
  await press(page, "Play on from here");
  await tap(page, "d2", "d4");
  await plies(page, 4);
  await page.locator("nav [href='#games']").click();
  await press(page, "Resume");
  await piece(page, "wN", "f3").waitFor();
  assert.equal(await moves(server), "e4 e5 Nf3 Nc6");
  assert.equal(server.saved().match(/1\. e4/g).length, 2);
});

test("a premove is made as soon as it can be, and is dropped if it is illegal or called off", async (t) => {
  const { server, page } = await visit(t, browser);
  async function premove([from, to], [nextFrom, nextTo], callOff = async () => {}) {
    await page.getByText("your move").first().waitFor();
    const before = (await server.game()).line.steps.length;
    const release = await holdReply(page);
    await tap(page, from, to);
    await page.getByText("thinking…").waitFor();
    await drag(page, nextFrom, nextTo);
    assert.equal(await page.locator(".premove").count(), 2);
    await callOff();
    release();
    await plies(page, before + 2);
    await page.locator(".premove").first().waitFor({ state: "detached" });
  }
  await premove(["e2", "e4"], ["g1", "f3"]);
  await plies(page, 4);
  await premove(["a2", "a3"], ["c1", "h6"]);
  await premove(["h2", "h3"], ["b1", "c3"], () => page.locator(".squares").click({ button: "right" }));
  assert.match(await moves(server), /^e4 \S+ Nf3 \S+ a3 \S+ h3 \S+$/);
});

test("a move that is typed while she thinks is refused in so many words, and never played later", async (t) => {
  const { server, page } = await visit(t, browser);
  const release = await holdReply(page);
  await type(page, "e4");
  await page.getByText("thinking…").waitFor();
  await type(page, "d4");
  await page.locator(".remark").getByText("was not played").waitFor();
  release();
  await plies(page, 2);
  assert.match(await moves(server), /^e4 \S+$/);
});

test("after a warning has taken the focus, a typed move still reaches the field and replaces the blunder", async (t) => {
  const archive = '[Ladya "player=white level=1 tutor=true"]\n\n1. e4 e5 *';
  const { server, page } = await visit(t, browser, { archive });
  await type(page, "Ba6");
  await page.getByRole("alertdialog").waitFor();
  assert.equal(await focused(page), "Try another move");
  await page.keyboard.type("Nf3\n");
  await plies(page, 4);
  assert.match(await moves(server), /^e4 e5 Nf3/);
});

test("a drill says what to do and how it went, and can be tried again", async (t) => {
  const archive = '[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"]\n[Ladya "player=white level=1 drill=rook"]\n\n*';
  const { page } = await visit(t, browser, { archive });
  await page.getByText("Mate the lone king with the rook. Perfect play takes 16 moves at most.").waitFor();
  await tap(page, "a1", "a8");
  await page.getByText("Mate in 1 move.").waitFor();
  await press(page, "Try again");
  await page.getByText("Mate the lone king").waitFor();
  await press(page, "Resign");
  await page.keyboard.press("Enter");
  await page.getByText("The drill needs a mate.").waitFor();
});

test("each move sounds until the switch is off, which outlasts a restart", async (t) => {
  const countTones = () => {
    window.tones = 0;
    OscillatorNode.prototype.start = () => window.tones++;
    OscillatorNode.prototype.stop = () => {};
  };
  const { server, page, errors } = await visit(t, browser, { init: countTones });
  await tap(page, "e2", "e4");
  await plies(page, 2);
  assert.equal(await page.evaluate(() => window.tones), 2);
  await page.getByLabel("Sound").click();
  await tap(page, "d2", "d3");
  await plies(page, 4);
  assert.equal(await page.evaluate(() => window.tones), 2);
  await page.close();
  await server.kill();
  await server.start();
  assert.equal((await server.game()).sound, false);
  assert.deepEqual(errors, []);
});

test("a file that turns read-only is told on the page, until it takes the game", async (t) => {
  const { server, page } = await visit(t, browser, { archive: "1. e4 e5 *", locale: "ru-RU" });
  chmodSync(server.pgn, 0o444);
  await tap(page, "g1", "f3");
  await page.getByText("нет прав на запись").waitFor();
  await plies(page, 4);
  chmodSync(server.pgn, 0o644);
  await page.locator(".notice .fault").waitFor({ state: "detached" });
  assert.match(server.saved(), /2\. Nf3/);
});
