import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, piece, plies, press, square, type, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Stands in for the browser's speech, which needs a microphone and its maker's servers. */
function fakeSpeech() {
  window.spoken = [];
  window.SpeechRecognition = class {
    start() {
      window.microphone = this;
    }
    abort() {
      window.microphone = undefined;
      setTimeout(() => this.onend());
    }
  };
  speechSynthesis.speak = (utterance) => {
    window.spoken.push({ text: utterance.text, wasListening: window.microphone !== undefined });
    if (!window.neverEnds) setTimeout(() => utterance.dispatchEvent(new Event("end")));
  };
}

test("blindfold hides the pieces, and listens only when asked and never to itself", async (t) => {
  const { page } = await visit(t, browser, { init: fakeSpeech, flags: ["--skill", "1", "--lang", "ru"] });
  await page.getByLabel("Вслепую").click();
  await page.getByText("отправляют речь").waitFor();
  assert.equal(await page.locator(".piece").count(), 0);
  assert.equal(await square(page, "e1").getAttribute("aria-label"), "e1");
  assert.equal(await page.evaluate(() => window.microphone), undefined);
  await press(page, "Слушать меня");
  await page.evaluate(() => window.microphone.onresult({ results: [[{ transcript: "конь эф три" }]] }));
  await plies(page, 2);
  await page.waitForFunction(() => window.spoken.length > 2);
  const [unlocking, ...spoken] = await page.evaluate(() => window.spoken);
  assert.equal(unlocking.text, "");
  assert.match(spoken[0].text, /эф/);
  assert.ok(spoken.length >= 2 && spoken.every(({ text, wasListening }) => !wasListening && !text.includes("+")));
  await page.getByLabel("Вслепую").click();
  await piece(page, "wN", "f3").waitFor();
});

async function listening(t, init = fakeSpeech) {
  const visited = await visit(t, browser, { init });
  await visited.page.getByLabel("Blindfold").click();
  await visited.page.locator(".transcript").waitFor();
  await press(visited.page, "Listen to me");
  return visited;
}

test("a move that only a recogniser's later alternative names is asked about", async (t) => {
  const { server, page } = await listening(t);
  assert.ok((await page.evaluate(() => window.microphone.maxAlternatives)) > 1);
  const results = [[{ transcript: "what a lovely day" }, { transcript: "knight to f3" }]];
  await page.evaluate((results) => window.microphone.onresult({ results }), results);
  await page.locator(".transcript").getByText("Do you want to move the knight from g1 to f3?").waitFor();
  assert.equal((await server.game()).line.steps.length, 0);
});

test("a long answer is spoken in short parts, and listening resumes though none of them tells of its end", async (t) => {
  const { page } = await listening(t);
  await page.clock.install();
  await page.evaluate(() => {
    window.neverEnds = true;
  });
  await type(page, "help");
  await page.waitForFunction(() => window.microphone === undefined);
  await page.clock.runFor(300_000);
  const spoken = await page.evaluate(() => window.spoken);
  assert.ok(spoken.length > 3 && spoken.every(({ text }) => text.length <= 160), JSON.stringify(spoken));
  assert.ok(await page.evaluate(() => window.microphone !== undefined));
});

test("over plain HTTP from another device the page says why there is no microphone", async (t) => {
  const insecure = () => Object.defineProperty(window, "isSecureContext", { value: false });
  const { page } = await visit(t, browser, { init: insecure });
  await page.getByLabel("Blindfold").click();
  await page.getByText("only over HTTPS").waitFor();
  assert.equal(await page.getByRole("button", { name: "Listen to me" }).count(), 0);
});
