/** @import { Color, Step } from "./types.js" */
import { svg } from "./dom.js";
import { placeOf } from "./geometry.js";

/** @typedef {{ step: Step, kind: "good" | "bad" }} Arrow */

/**
 * In units of a square. A bad move's arrow has a broken shaft, so that colour is not all that tells them apart.
 * @param {Arrow} arrow
 * @param {Color} side
 */
export function drawArrow({ step, kind }, side) {
  const from = placeOf(step.from, side);
  const to = placeOf(step.to, side);
  const right = to.column - from.column;
  const down = to.row - from.row;
  const neck = Math.hypot(right, down) - 0.42;
  const degrees = (Math.atan2(down, right) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arrow ${kind}`, transform: `translate(${from.column + 0.5} ${from.row + 0.5}) rotate(${degrees})` },
    svg("line", { x1: neck, x2: 0.25 }),
    svg("path", { d: `M${neck} -.24l.42 .24l-.42 .24z` }),
  );
}
