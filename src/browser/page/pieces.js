// The pieces on the board. One that leaves a square slides to the nearest where its like appears.

/** @import { Color } from "./types.js" */
import { figure, html } from "./dom.js";
import { distance, placeOf } from "./geometry.js";

export class Pieces {
  element = html("div", { class: "pieces" });
  /** @type {Map<string, HTMLElement>} */
  #bySquare = new Map();

  /**
   * @param {Record<string, string>} pieces
   * @param {Color} side
   */
  show(pieces, side) {
    const leaving = new Map([...this.#bySquare].filter(([square, shown]) => shown.dataset.piece !== pieces[square]));
    for (const square of leaving.keys()) this.#bySquare.delete(square);
    for (const [square, piece] of Object.entries(pieces)) {
      const shown = this.#bySquare.get(square) ?? takeNearest(leaving, piece, square) ?? this.#add(piece);
      const { column, row } = placeOf(square, side);
      shown.classList.remove("dragged");
      shown.dataset.square = square;
      shown.style.translate = `${column * 100}% ${row * 100}%`;
      this.#bySquare.set(square, shown);
    }
    for (const taken of leaving.values()) taken.remove();
  }

  /**
   * Holds a piece's middle at a point, given in squares, until the next `show`.
   * @param {string} square
   * @param {{ x: number, y: number }} point
   */
  drag(square, { x, y }) {
    const shown = this.#bySquare.get(square);
    shown?.classList.add("dragged");
    const percent = (/** @type {number} */ along) => (Math.min(Math.max(along, 0.3), 7.7) - 0.5) * 100;
    shown?.style.setProperty("translate", `${percent(x)}% ${percent(y)}%`);
  }

  /** @param {string} piece */
  #add(piece) {
    return this.element.appendChild(html("div", { class: "piece", "data-piece": piece }, figure(piece)));
  }
}

/**
 * @param {Map<string, HTMLElement>} leaving
 * @param {string} piece
 * @param {string} square
 */
function takeNearest(leaving, piece, square) {
  const alike = [...leaving].filter(([, shown]) => shown.dataset.piece === piece);
  const [nearest] = alike.sort(([one], [other]) => distance(one, square) - distance(other, square));
  if (nearest) leaving.delete(nearest[0]);
  return nearest?.[1];
}
