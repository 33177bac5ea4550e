// Prints the wall times in docs/board.md. It is a benchmark, not a test: run it on an idle machine.

import { readFileSync } from "node:fs";
import { launchBrowser, piece, Server } from "./support.js";

const RUNS = 5;
const LONG_GAME = readFileSync(new URL("game.pgn", import.meta.url), "utf8");
const browser = await launchBrowser();
const times = { "command to a usable page": [], "tap to the move on the board": [], "review of 40 moves": [] };
const [starts, moves, reviews] = Object.values(times);

for (let run = 0; run < RUNS; run++) {
  const server = new Server();
  const page = await browser.newPage();
  const commanded = Date.now();
  await server.start();
  await page.goto(server.link, { waitUntil: "commit" });
  await page.locator(".movable").first().waitFor();
  starts.push(Date.now() - commanded);

  await page.locator("[role=gridcell][data-square=e2]").click();
  await page.evaluate(() => {
    addEventListener("pointerdown", ({ timeStamp }) => {
      requestAnimationFrame(() => {
        if (document.querySelector("[data-piece=wP][data-square=e4]")) window.delay = performance.now() - timeStamp;
      });
    });
  });
  await page.locator("[role=gridcell][data-square=e4]").click();
  await piece(page, "wP", "e4").waitFor();
  moves.push(await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(window.delay)))));

  await page.locator("nav [href='#games']").click();
  await page.locator("textarea").fill(LONG_GAME);
  const pasted = Date.now();
  await page.locator(".paste .primary").click();
  await page.evaluate(async () => {
    while (!document.querySelector(".graph")) await new Promise((done) => setTimeout(done, 10));
  });
  reviews.push(Date.now() - pasted);
  await page.close();
  await server.remove();
}
await browser.close();
for (const [name, all] of Object.entries(times)) {
  const sorted = all.map(Math.round).sort((one, other) => one - other);
  console.log(`${name}: median ${sorted[RUNS >> 1]} ms, worst ${sorted.at(-1)} ms`);
}
