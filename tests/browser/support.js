// Starts `ladya board` on a port and a folder of its own, and drives its page in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const BINARY = process.env.LADYA ?? fileURLToPath(new URL("../../target/debug/ladya", import.meta.url));
/** Only a hang takes this long. */
const PATIENCE = 60_000;

export const SCHOLARS_MATE = '[White "Ann"]\n[Black "Boris"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n';

/** Ten games of Dana's, who leaves a piece hanging in six. */
export const EXPORT = readFileSync(new URL("../cases/export.pgn", import.meta.url), "utf8");

/** Rival has Black in all, and always meets 4. Ng5 with a blunder. */
export const RIVAL = Array.from({ length: 203 }, (_, index) => {
  const moves = index < 200 ? "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 h6" : "1. d4 d5 2. c4 e6";
  return `[White "Guest ${index}"]\n[Black "Rival"]\n[BlackElo "1432"]\n\n${moves} ${index % 4 ? "1-0" : "0-1"}\n`;
}).join("\n");

export function launchBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const executablePath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

export class Server {
  folder = mkdtempSync(join(tmpdir(), "ladya-"));
  pgn = join(this.folder, "games.pgn");
  retryFile = join(this.folder, "games.retries.json");
  address = "127.0.0.1:0";

  /** A second start takes the port of the first. */
  async start(...flags) {
    const all = ["board", "--no-open", "--listen", this.address, "--pgn", this.pgn, "--seed", "1", ...flags];
    this.process = spawn(BINARY, all, {
      stdio: ["ignore", "pipe", "ignore"],
      env: { ...process.env, XDG_STATE_HOME: this.folder },
    });
    for await (this.link of createInterface(this.process.stdout)) break;
    assert.ok(this.link, "the server printed no link");
    this.address = new URL(this.link).host;
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  saved() {
    return readFileSync(this.pgn, "utf8");
  }

  retries() {
    return JSON.parse(readFileSync(this.retryFile, "utf8"));
  }

  async game() {
    return (await fetch(`${this.link}api/game`)).json();
  }
}

/** A server and its page, which both end with the test. Any error in the console fails it. */
export async function visit(test, browser, { flags = ["--skill", "1"], archive, address, init, ...options } = {}) {
  const server = new Server();
  if (address) server.address = address;
  if (archive) writeFileSync(server.pgn, archive);
  await server.start(...flags);
  const context = await browser.newContext({ locale: "en-US", reducedMotion: "reduce", ...options });
  const errors = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (error) => errors.push(error.error().stack));
  if (init) await context.addInitScript(init);
  test.after(async () => {
    const seen = [...errors];
    await context.close();
    await server.remove();
    assert.deepEqual(seen, []);
  });
  const page = await context.newPage();
  await page.goto(server.link);
  await page.locator(".name b").first().waitFor();
  return { server, page, errors };
}

export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const violations = await page.evaluate(
    async () => (await window.axe.run({ resultTypes: ["violations"] })).violations,
  );
  const described = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(described, []);
}

export const square = (page, name) => page.locator(`.squares [data-square=${name}]`);
export const piece = (page, name, at) => page.locator(`[data-piece=${name}][data-square=${at}]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
/** Waits until the list has so many half-moves. */
export const plies = (page, count) =>
  page
    .locator(".moves button")
    .nth(count - 1)
    .waitFor({ state: "attached" });

export async function tap(page, from, to) {
  await square(page, from).and(page.locator(".movable")).click();
  await square(page, to).click();
}

export function drag(page, from, to) {
  return square(page, from).and(page.locator(".movable")).dragTo(square(page, to));
}

export async function type(page, words) {
  await page.locator(".say input").fill(words);
  await page.keyboard.press("Enter");
}

/** Fills in the dialog by the names of its fields. */
export async function newGame(page, fields) {
  await page.locator(".heading button").click();
  for (const [name, value] of Object.entries(fields)) {
    const field = page.locator(`dialog [name=${name}]`);
    const kind = await field.first().evaluate((element) => element.type);
    if (kind === "radio") await field.and(page.locator(`[value=${value}]`)).check();
    else if (kind === "select-one") await field.selectOption(value);
    else await field.fill(value);
  }
  await page.locator("dialog .primary").click();
  await page.locator("dialog").waitFor({ state: "hidden" });
}

export async function paste(page, pgn) {
  await page.locator("nav [href='#games']").click();
  await page.locator("textarea").fill(pgn);
  await page.locator(".paste .primary").click();
}

/** Drops files, given as texts by name, on the page. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
