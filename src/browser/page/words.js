// The page's language, and its words for squares, pieces and moves.

/** @import { Opponent, Step } from "./types.js" */
import { english } from "./english.js";
import { russian } from "./russian.js";

const chosen = new URLSearchParams(location.search).get("lang");
if (chosen) localStorage.setItem("language", chosen);
const wanted =
  chosen || document.documentElement.dataset.language || localStorage.getItem("language") || navigator.language;

export const language = wanted.startsWith("ru") ? "ru" : "en";
export const words = language === "ru" ? russian : english;

/** @param {string} piece such as `wK` */
export function pieceName(piece) {
  return words.pieces[/** @type {keyof typeof words.pieces} */ (piece)];
}

/** @param {Step} step */
export function isWhites(step) {
  return step.after.turn === "black";
}

/** @param {Step} step */
export function numbered(step) {
  return `${step.number}${isWhites(step) ? "." : "…"}\u00a0${step.san}`;
}

/**
 * Keeps each move in a sentence on one line with its number.
 * @param {string} text
 */
export function unbroken(text) {
  return text.replaceAll(/(\b\d+\.+) /g, "$1\u00a0");
}

/**
 * A move as a screen reader should say it.
 * @param {Step} step
 */
export function spoken(step) {
  const way = step.san.startsWith("O-O") ? words.castles : `${step.from} ${step.to}`;
  const check = step.after.check && (step.san.endsWith("#") ? words.checkmate : words.check);
  const parts = [`${step.number}. ${pieceName(step.piece)} ${way}`, step.promotion && pieceName(step.promotion), check];
  return parts.filter(Boolean).join(", ");
}

/** @param {Opponent} opponent */
export function strength(opponent) {
  return "level" in opponent ? words.levelNumber(opponent.level) : String(opponent.rating);
}

/** @param {string} result as in PGN */
export function resultName(result) {
  return result.replaceAll("1/2", "½").replace("-", "–");
}

/** @param {string} day such as `2026-12-31` */
export function dayName(day) {
  return new Date(`${day}T12:00`).toLocaleDateString(language, { day: "numeric", month: "short", year: "numeric" });
}

/** @param {number} accuracy from 0 to 100 */
export function percent(accuracy) {
  return `${accuracy.toFixed(0)}%`;
}
