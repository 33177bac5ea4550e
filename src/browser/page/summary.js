// The two sides' figures and lessons in a review.

/** @import { Color, Judgement, Report, Reviewed } from "./types.js" */
import { ask } from "./api.js";
import { report as reportFailure } from "./connection.js";
import { button, html } from "./dom.js";
import { goTo } from "./go.js";
import { GLYPHS } from "./moves.js";
import { isWhites, numbered, words } from "./words.js";

/** @type {Color[]} */
const SIDES = ["white", "black"];
/** @type {Judgement[]} */
const JUDGEMENTS = ["inaccuracy", "mistake", "blunder"];

/**
 * @param {Reviewed} game
 * @param {Report} report
 */
export function figures({ line }, report) {
  const count = (/** @type {Judgement} */ judgement, /** @type {Color} */ side) =>
    line.steps.filter(
      (step, ply) => isWhites(step) === (side === "white") && report.verdicts[ply]?.judgement === judgement,
    ).length;
  const accuracy = (/** @type {Color} */ side) => report[side]?.accuracy.toFixed(0).concat("%") ?? "–";
  /** @type {(title: string, kind: string | null, cell: (side: Color) => string) => HTMLElement} */
  const row = (title, kind, cell) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", class: kind }, title),
      ...SIDES.map((side) => html("td", {}, cell(side))),
    );
  return html(
    "table",
    { class: "figures" },
    html("tr", {}, html("td"), ...SIDES.map((side) => html("th", { scope: "col" }, words[side]))),
    row(words.accuracy, null, accuracy),
    ...JUDGEMENTS.map((kind) => row(words.judgementCounts[kind], kind, (side) => String(count(kind, side)))),
  );
}

/**
 * The player's lessons; those of both sides if the game does not say who that is.
 * @param {Reviewed} game
 * @param {Report} report
 * @param {(ply: number) => void} go
 */
export function lessons({ listed, line }, report, go) {
  return (listed.player ? [listed.player] : SIDES).map((side) => {
    const own = report[side]?.lessons ?? [];
    const moves = own.map(({ ply }) => {
      const step = line.steps[ply];
      const judgement = report.verdicts[ply]?.judgement;
      return (
        step &&
        judgement &&
        button({ class: `small ${judgement}` }, () => go(ply + 1), numbered(step) + GLYPHS[judgement])
      );
    });
    const retry = () =>
      ask("retries", { body: { game: report.id, puzzles: own.map(({ puzzle }) => puzzle) } })
        .then(() => goTo("retry"))
        .catch(reportFailure);
    return html(
      "div",
      { class: "lessons" },
      html("h3", { class: "caption" }, words.lessonsFor[side]),
      own.length > 0 ? html("div", {}, ...moves) : html("p", { class: "muted" }, words.noLessons),
      own.length > 0 && button({ class: "primary" }, retry, words.retryLessons),
    );
  });
}
