// The pages that `ladya review` writes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, BINARY, launchBrowser } from "./support.js";

const browser = await launchBrowser();
const folder = mkdtempSync(join(tmpdir(), "ladya-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const game = (white, black, moves) => `[White "${white}"]\n[Black "${black}"]\n[BlackElo "1500"]\n${moves}\n\n`;
const LOST_QUEEN = "\n1. e4 e5 {[%clk 0:05:00]} 2. Nf3 Qh4 {Tired. [%clk 0:00:20]} 3. d3 a6 4. Nxh4 1-0";
const CHESS960 = '[Variant "Chess960"]\n[FEN "rk2r3/4p3/8/8/8/8/8/RK6 b Qkq -"]\n\nO-O Kb2 *';
/** Two players with summaries, each with habits to work on. */
const GAMES = [
  ...Array.from({ length: 10 }, (_, index) => game(index % 2 ? "محمد علي" : `Guest ${index}`, "Bob", LOST_QUEEN)),
  game("محمد علي", "Guest", CHESS960),
].join("");

for (const language of ["en", "ru"]) {
  test(`the review and the worksheet are accessible and fit a phone: ${language}`, async () => {
    const outputs = ["--html=review.html", "--exercises=worksheet.html"];
    execFileSync(BINARY, ["review", "--effort=1", `--lang=${language}`, ...outputs], { cwd: folder, input: GAMES });
    const page = await browser.newPage();
    for (const name of ["review.html", "worksheet.html"]) {
      await page.goto(pathToFileURL(join(folder, name)).href);
      assert.ok(await page.locator(".board").count());
      await page.locator("details").evaluateAll((all) => all.map((details) => details.toggleAttribute("open")));
      for (const [width, colorScheme] of [
        [360, "dark"],
        [1280, "light"],
      ]) {
        await page.setViewportSize({ width, height: 800 });
        await page.emulateMedia({ colorScheme });
        await assertAccessible(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      }
    }
    await page.close();
  });
}
