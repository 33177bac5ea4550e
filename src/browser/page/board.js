// A board that takes moves by drag, by two taps or by keyboard. It knows no rules: it is given the legal moves.

/** @import { Arrow } from "./arrows.js" */
/** @import { Color, Diagram, Square, Step } from "./types.js" */
import { drawArrow } from "./arrows.js";
import { fill, html, svg } from "./dom.js";
import { opposite, placeOf, squareAt } from "./geometry.js";
import { Pieces } from "./pieces.js";
import { askPromotion } from "./promotion.js";
import { pieceName, words } from "./words.js";

/** @typedef {{ from: Square, to: Square }} Premove */

/**
 * @typedef {object} Scene
 * @property {Diagram} diagram
 * @property {Step} [last]
 * @property {Step[]} [legal]
 * @property {Partial<Record<Square, Square[]>>} [premoves] where each piece may be told to go, while it is not its turn
 * @property {Premove | null} [premove]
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
  /** @type {Square | null} */
  #selected = null;
  /** @type {{ from: Square, wasSelected: boolean } | null} */
  #grip = null;
  /** Where the keyboard is. */
  #cursor = { column: 4, row: 6 };
  #onMove;
  #onPremove;

  /**
   * @param {(step: Step) => void} onMove
   * @param {(premove: Premove | null) => void} onPremove is told `null` when the player calls one off
   */
  constructor(onMove, onPremove = () => {}) {
    this.#onMove = onMove;
    this.#onPremove = onPremove;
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
    if (this.#targetsFrom(this.#selected).length === 0) {
      this.#selected = null;
      this.#grip = null;
    }
    this.#draw();
  }

  /** On a phone, what is tapped to show a position may stand far below the board. */
  comeIntoView() {
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }

  flip() {
    this.side = opposite(this.side);
    this.#draw();
  }

  #draw() {
    const { diagram, last, premove, arrows = [], isBlindfold } = this.#scene;
    /** @type {Diagram["pieces"]} */
    const pieces = isBlindfold ? {} : diagram.pieces;
    const targets = isBlindfold ? [] : this.#targetsFrom(this.#selected);
    for (const [row, cells] of this.#rows.entries()) {
      for (const [column, cell] of cells.entries()) {
        const square = squareAt(column, row, this.side);
        if (!square) continue;
        const piece = pieces[square];
        const isTarget = targets.includes(square);
        Object.assign(cell.dataset, { square, file: square.charAt(0), rank: square.charAt(1) });
        cell.ariaLabel = [square, piece && pieceName(piece), isTarget && words.possibleMove].filter(Boolean).join(", ");
        cell.ariaSelected = String(square === this.#selected);
        cell.tabIndex = column === this.#cursor.column && row === this.#cursor.row ? 0 : -1;
        cell.classList.toggle("last", square === last?.from || square === last?.to);
        cell.classList.toggle("premove", square === premove?.from || square === premove?.to);
        cell.classList.toggle("check", square === diagram.check && !isBlindfold);
        cell.classList.toggle("target", isTarget);
        cell.classList.toggle("occupied", piece !== undefined);
        cell.classList.toggle("movable", piece !== undefined && this.#targetsFrom(square).length > 0);
      }
    }
    this.#pieces.show(pieces, this.side);
    fill(this.#arrows, ...arrows.map((arrow) => drawArrow(arrow, this.side)));
  }

  /** @param {Square | null} square */
  #movesFrom(square) {
    return this.#scene.legal?.filter((step) => step.from === square) ?? [];
  }

  /** @param {Square | null} square */
  #targetsFrom(square) {
    return (square && this.#scene.premoves?.[square]) || this.#movesFrom(square).flatMap((step) => step.targets);
  }

  /** @param {Square | null} square */
  #isTarget(square) {
    return square !== null && this.#targetsFrom(this.#selected).includes(square);
  }

  /**
   * Moves the selected piece to a square, or else selects the piece there. Either calls a premove off.
   * @param {Square | null} square
   */
  async #choose(square) {
    const from = this.#isTarget(square) ? this.#selected : null;
    const steps = this.#movesFrom(from).filter((step) => square && step.targets.includes(square));
    this.#selected = !from && this.#targetsFrom(square).length > 0 ? square : null;
    const premove = from && square && steps.length === 0 ? { from, to: square } : null;
    if (premove || this.#scene.premove) this.#onPremove(premove);
    this.#draw();
    const step = steps.length > 1 ? await askPromotion(this.element, steps) : steps[0];
    if (step) this.#onMove(step);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) {
      this.#grip = null;
      return this.#choose(null);
    }
    const square = this.#squareUnder(event);
    const wasSelected = square === this.#selected;
    this.#choose(square);
    this.#grip = this.#selected ? { from: this.#selected, wasSelected } : null;
    if (this.#grip) this.#grid.setPointerCapture(event.pointerId);
  }

  /** @param {Square | null} square */
  #release(square) {
    const grip = this.#grip;
    this.#grip = null;
    if (!grip) return;
    if (square === grip.from && !grip.wasSelected) this.#draw();
    else this.#choose(this.#isTarget(square) ? square : null);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const here = /** @type {Square | undefined} */ (/** @type {HTMLElement} */ (event.target).dataset.square);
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
