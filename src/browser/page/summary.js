// The two sides' figures and lessons in a review.

/** @import { Color, Judgement, Report, Reviewed } from "./types.js" */
import { button, buttonRow, html } from "./dom.js";
import { goToRetry } from "./go.js";
import { GLYPHS } from "./moves.js";
import { claim } from "./names.js";
import { isWhites, numbered, percent, words } from "./words.js";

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
  const accuracy = (/** @type {Color} */ side) => (report[side] ? percent(report[side].accuracy) : "–");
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
 * The player's lessons; those of both sides if it is not known who that is. Only the player's become puzzles.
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
    const puzzles = own.map(({ puzzle }) => puzzle);
    return html(
      "div",
      { class: "lessons" },
      html("h3", { class: "caption" }, listed.player ? words.yourLessons : words.lessonsFor[side]),
      own.length > 0 ? html("div", {}, ...moves) : html("p", { class: "muted" }, words.noLessons),
      listed.player &&
        own.length > 0 &&
        button({ class: "primary" }, () => goToRetry(puzzles, report.id), words.retryLessons),
    );
  });
}

/**
 * For a game of the library in which the user's side is not known.
 * @param {Reviewed} game
 */
export function sideQuestion({ listed }) {
  const game = listed.number;
  if (game === null || listed.player) return null;
  const answers = SIDES.map((side) => button({}, () => claim({ is: "side", game, side }), words.iPlayed[side]));
  return html("div", { class: "lessons" }, html("p", { class: "muted" }, words.wasItYou), buttonRow(...answers));
}
