// Every screen at both widths and in both themes. With SCREENSHOTS=FOLDER it also saves a picture of each.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, drop, EXPORT, launchBrowser, newGame, RIVAL, square, tap, type, visit } from "./support.js";

const LOST_GAME = `[White "Player"]
[Black "Ladya rated 1400"]
[Ladya "player=white rating=1400 game=1"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1
`;

const browser = await launchBrowser();
after(() => browser.close());

async function playTheMistakeAgain(page, server) {
  const [{ played }] = server.retries().cards;
  await tap(page, played.slice(0, 2), played.slice(2, 4));
}

for (const { width, height, colorScheme, locale } of [
  { width: 1280, height: 760, colorScheme: "light", locale: "en-US" },
  { width: 1280, height: 760, colorScheme: "dark", locale: "ru-RU" },
  { width: 360, height: 740, colorScheme: "light", locale: "ru-RU" },
  { width: 360, height: 740, colorScheme: "dark", locale: "en-US" },
]) {
  test(`each screen fits and is accessible at ${width} px, ${colorScheme}, ${locale}`, async (t) => {
    const options = { viewport: { width, height }, colorScheme, locale, archive: LOST_GAME };
    const { server, page } = await visit(t, browser, options);
    const click = (selector) => page.locator(selector).first().click();
    async function check(name, ready) {
      await page.locator(ready).first().waitFor({ state: "attached" });
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: `${folder}/${name}-${width}-${colorScheme}.png`, fullPage: true });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
      await assertAccessible(page);
    }

    await check("start", ".piece");
    await click(".heading button");
    await click("[value=timed]");
    await page.locator("[name=start]").selectOption("odds");
    await check("setup", "datalist option");
    await page.keyboard.press("Escape");
    await newGame(page, { start: "opening", opening: "Najdorf" });
    await click(".switches label:first-child");
    await type(page, locale === "ru-RU" ? "помощь" : "help");
    await check("help", ".remark p");
    await square(page, "d4").click();
    await check("play", ".target");
    await tap(page, "d1", "h5");
    await check("tutor", ".notice .blunder");
    await click(".notice .primary");
    await page.locator(".movable").first().waitFor();
    await click(".switches label:nth-child(2)");
    await page.locator(".transcript").waitFor();
    await type(page, locale === "ru-RU" ? "где мой ферзь" : "where is my queen");
    await check("blindfold", ".transcript .player + .answer");
    await click(".switches label:nth-child(2)");
    await page.locator(".transcript").waitFor({ state: "hidden" });
    await click(".actions button:last-child");
    await click(".notice .primary");
    await check("ending", ".result");

    await click("nav [href='#games']");
    await check("games", ".game");
    await click(".games li:last-child .game");
    await click(".lessons .small");
    await check("review", ".choices:not([inert]) button");
    await click(".lessons .primary");
    await check("retry", ".arrow.bad");
    await playTheMistakeAgain(page, server);
    await check("punished", ".task .line");
    await click(".task .buttons :last-child");
    await page.locator(".task .blunder").waitFor({ state: "detached" });
    await check("solution", ".task .line");
    for (;;) {
      await click(".task .primary");
      await page.locator(".arrow.bad, .empty h2").waitFor({ state: "attached" });
      if ((await page.locator(".task").count()) === 0) break;
      await click(".task button");
    }
    await check("done", ".empty h2");

    await drop(page, { "two.pgn": EXPORT.split("\n\n").slice(0, 4).join("\n\n") });
    await check("question", ".question");
    await click(".question button");
    await drop(page, { "export.pgn": EXPORT });
    await page.locator(".game .accuracy:not(.muted)").nth(10).waitFor();
    await page.locator(".headway").waitFor({ state: "hidden" });
    await page
      .locator(".findings .heading", { hasText: "11" })
      .or(page.locator(".findings .heading", { hasText: "12" }))
      .waitFor();
    await check("library", ".thumbnail");
    await click(".whole summary");
    await click(".whole th summary");
    await check("report", ".whole .places a");

    await click("nav [href='#players']");
    await check("players", ".chips button");
    await drop(page, { "rival.pgn": RIVAL });
    await click(".weaknesses button");
    await check("scouting", ".scouting .reason");
    await click(".scouting .primary");
    await check("challenge", "dialog [value=person]");
    await click("dialog .primary");
    await check("imitation", ".top .portrait");
  });
}
