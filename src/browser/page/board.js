// A board that takes moves by drag, by two taps or by keyboard. It knows no rules: it is given the legal moves.

/** @import { Arrow } from "./arrows.js" */
/** @import { Color, Diagram, Step } from "./types.js" */
import { drawArrow } from "./arrows.js";
import { fill, html, svg } from "./dom.js";
import { opposite, placeOf, squareAt } from "./geometry.js";
import { Pieces } from "./pieces.js";
import { askPromotion } from "./promotion.js";
import { pieceName, words } from "./words.js";

/**
 * @typedef {object} Scene
 * @property {Diagram} diagram
 * @property {Step} [last]
 * @property {Step[]} [legal]
 * @property {Arrow[]} [arrows]
 * @property {boolean} [isBlindfold]
 */

/** @type {Record<string, { right: number, down: number }>} */
const DIRECTIONS = {
  ArrowLeft: { right: -1, down: 0 },
  ArrowRight: { right: 1, down: 0 },
  ArrowUp: { right: 0, down: -1 },
  ArrowDown: { right: 0, down: 1 },
};

export class Board {
  /** @type {Color} */
  side = "white";
  #rows = Array.from({ length: 8 }, () => Array.from({ length: 8 }, () => html("div", { role: "gridcell" })));
  #grid = html(
    "div",
    { class: "squares", role: "grid", "aria-label": words.board },
    ...this.#rows.map((cells) => html("div", { role: "row" }, ...cells)),
  );
  #pieces = new Pieces();
  #arrows = svg("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });
  element = html("div", { class: "board" }, this.#grid, this.#pieces.element, this.#arrows);
  /** @type {Scene} */
  #scene = { diagram: { pieces: {}, turn: "white", check: null } };
  /** @type {string | null} */
  #selected = null;
  /** @type {{ from: string, wasSelected: boolean } | null} */
  #grip = null;
  /** Where the keyboard is. */
  #cursor = { column: 4, row: 6 };
  #onMove;

  /** @param {(step: Step) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    this.#grid.addEventListener("pointerdown", (event) => this.#press(event));
    this.#grid.addEventListener("pointermove", (event) => {
      if (this.#grip) this.#pieces.drag(this.#grip.from, this.#pointOf(event));
    });
    this.#grid.addEventListener("pointerup", (event) => this.#release(this.#squareUnder(event)));
    this.#grid.addEventListener("pointercancel", () => this.#release(null));
    this.#grid.addEventListener("keydown", (event) => this.#key(event));
    // A mouse leaves the focus alone, so that the arrow keys still step through the moves.
    this.#grid.addEventListener("mousedown", (event) => event.preventDefault());
    this.#draw();
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    if (this.#movesFrom(this.#selected).length === 0) {
      this.#selected = null;
      this.#grip = null;
    }
    this.#draw();
  }

  flip() {
    this.side = opposite(this.side);
    this.#draw();
  }

  #draw() {
    const { diagram, last, arrows = [], isBlindfold } = this.#scene;
    const pieces = isBlindfold ? {} : diagram.pieces;
    const targets = isBlindfold ? [] : this.#movesFrom(this.#selected).flatMap((step) => step.targets);
    for (const [row, cells] of this.#rows.entries()) {
      for (const [column, cell] of cells.entries()) {
        const square = squareAt(column, row, this.side) ?? "";
        const piece = pieces[square];
        const isTarget = targets.includes(square);
        Object.assign(cell.dataset, { square, file: square.charAt(0), rank: square.charAt(1) });
        cell.ariaLabel = [square, piece && pieceName(piece), isTarget && words.possibleMove].filter(Boolean).join(", ");
        cell.ariaSelected = String(square === this.#selected);
        cell.tabIndex = column === this.#cursor.column && row === this.#cursor.row ? 0 : -1;
        cell.classList.toggle("last", square === last?.from || square === last?.to);
        cell.classList.toggle("check", square === diagram.check && !isBlindfold);
        cell.classList.toggle("target", isTarget);
        cell.classList.toggle("occupied", piece !== undefined);
        cell.classList.toggle("movable", piece !== undefined && this.#movesFrom(square).length > 0);
      }
    }
    this.#pieces.show(pieces, this.side);
    fill(this.#arrows, ...arrows.map((arrow) => drawArrow(arrow, this.side)));
  }

  /** @param {string | null} square */
  #movesFrom(square) {
    return this.#scene.legal?.filter((step) => step.from === square) ?? [];
  }

  /** @param {string | null} square */
  #movesTo(square) {
    return this.#movesFrom(this.#selected).filter((step) => square && step.targets.includes(square));
  }

  /**
   * Moves the selected piece to a square, or else selects the piece there.
   * @param {string | null} square
   */
  async #choose(square) {
    const steps = this.#movesTo(square);
    this.#selected = steps.length === 0 && this.#movesFrom(square).length > 0 ? square : null;
    this.#draw();
    const step = steps.length > 1 ? await askPromotion(this.element, steps) : steps[0];
    if (step) this.#onMove(step);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return this.#release(null);
    const square = this.#squareUnder(event);
    const wasSelected = square === this.#selected;
    this.#choose(square);
    this.#grip = this.#selected ? { from: this.#selected, wasSelected } : null;
    if (this.#grip) this.#grid.setPointerCapture(event.pointerId);
  }

  /** @param {string | null} square */
  #release(square) {
    const grip = this.#grip;
    this.#grip = null;
    if (!grip) return;
    if (square === grip.from && !grip.wasSelected) this.#draw();
    else this.#choose(this.#movesTo(square).length > 0 ? square : null);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const here = event.target instanceof HTMLElement ? event.target.dataset.square : undefined;
    const direction = DIRECTIONS[event.key];
    if (!here || event.altKey || event.ctrlKey || event.metaKey) return;
    this.#cursor = placeOf(here, this.side);
    if (direction) {
      const column = this.#cursor.column + direction.right;
      const row = this.#cursor.row + direction.down;
      if (squareAt(column, row, this.side)) this.#cursor = { column, row };
      this.#draw();
      this.#rows[this.#cursor.row]?.[this.#cursor.column]?.focus();
    } else if (["Enter", " ", "Escape"].includes(event.key)) {
      this.#choose(event.key === "Escape" || here === this.#selected ? null : here);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #pointOf(event) {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    return { x: ((event.clientX - left) * 8) / width, y: ((event.clientY - top) * 8) / width };
  }

  /** @param {PointerEvent} event */
  #squareUnder(event) {
    const { x, y } = this.#pointOf(event);
    return squareAt(Math.floor(x), Math.floor(y), this.side);
  }
}
