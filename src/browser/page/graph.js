// The winning chances through a game, from the side at the bottom of the board.

/** @import { Color, Report } from "./types.js" */
import { html, svg } from "./dom.js";
import { words } from "./words.js";

/**
 * @param {Report} report
 * @param {Color} side
 * @param {number} current the ply on the board
 * @param {(ply: number) => void} go
 */
export function graph({ chances, verdicts }, side, current, go) {
  const plies = Math.max(verdicts.length, 1);
  const x = (/** @type {number} */ ply) => (100 * ply) / plies;
  const y = (/** @type {number} */ ply) => 50 + ((chances[ply] ?? 50) - 50) * (side === "white" ? -0.9 : 0.9);
  const outline = chances.map((_, ply) => `${x(ply)},${y(ply)}`).join(" ");
  const area = svg("polygon", { points: `0,100 ${outline} 100,100` });
  const marks = verdicts.map((verdict, ply) => {
    const place = { cx: `${x(ply + 1)}%`, cy: `${y(ply + 1)}%` };
    return verdict?.judgement && svg("circle", { class: verdict.judgement, r: 4, ...place });
  });
  const picture = svg(
    "svg",
    { role: "img", "aria-label": words.graph },
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, area),
    svg("line", { class: "even", x2: "100%", y1: "50%", y2: "50%" }),
    svg("line", { class: "cursor", x1: `${x(current)}%`, x2: `${x(current)}%`, y2: "100%" }),
    ...marks,
  );
  const element = html("div", { class: `graph ${side}` }, picture);
  element.addEventListener("click", (event) => {
    const { left, width } = element.getBoundingClientRect();
    go(Math.round(((event.clientX - left) / width) * plies));
  });
  return element;
}
