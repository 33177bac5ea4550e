// Where squares lie on the screen, in columns and rows from the top left corner.

/** @import { Color, Square } from "./types.js" */

const FILES = "abcdefgh";

/**
 * @param {string} square
 * @param {Color} side the one at the bottom
 */
export function placeOf(square, side) {
  const file = FILES.indexOf(square.charAt(0));
  const rank = Number(square.charAt(1)) - 1;
  return side === "white" ? { column: file, row: 7 - rank } : { column: 7 - file, row: rank };
}

/**
 * `null` off the board.
 * @param {number} column
 * @param {number} row
 * @param {Color} side
 */
export function squareAt(column, row, side) {
  if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
  const name = side === "white" ? `${FILES[column]}${8 - row}` : `${FILES[7 - column]}${row + 1}`;
  return /** @type {Square} */ (name);
}

/**
 * @param {string} one
 * @param {string} other
 */
export function distance(one, other) {
  const from = placeOf(one, "white");
  const to = placeOf(other, "white");
  return Math.hypot(from.column - to.column, from.row - to.row);
}

/**
 * @param {Color} side
 * @returns {Color}
 */
export function opposite(side) {
  return side === "white" ? "black" : "white";
}
