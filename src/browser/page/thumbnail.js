// A small picture of a position, with the move that was made in it.

/** @import { Diagram, Step } from "./types.js" */
import { drawArrow } from "./arrows.js";
import { svg } from "./dom.js";
import { placeOf } from "./geometry.js";

const DARK_SQUARES = Array.from({ length: 64 }, (_, index) => ({ x: index % 8, y: index >> 3 }))
  .filter(({ x, y }) => (x + y) % 2 === 1)
  .map(({ x, y }) => `M${x} ${y}h1v1h-1z`)
  .join("");

/**
 * @param {Diagram} diagram
 * @param {Step} mistake
 * @param side the one at the bottom
 */
export function thumbnail(diagram, mistake, side = diagram.turn) {
  const pieces = Object.entries(diagram.pieces).map(([square, piece]) => {
    const { column, row } = placeOf(square, side);
    return svg("use", { href: `#${piece}`, x: column, y: row, width: 1, height: 1 });
  });
  return svg(
    "svg",
    { class: "thumbnail", viewBox: "0 0 8 8", "aria-hidden": "true" },
    svg("path", { class: "dark", d: DARK_SQUARES }),
    ...pieces,
    drawArrow({ step: mistake, kind: "bad" }, side),
  );
}
