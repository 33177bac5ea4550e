// Going from one screen to another with something in hand.

/** @import { Color, Command, GameKey, MovesFrom } from "./types.js" */
import { report, send } from "./connection.js";

/** @param {string} screen */
export function goTo(screen) {
  if (location.hash === `#${screen}`) dispatchEvent(new Event("hashchange"));
  else location.hash = screen;
}

/**
 * The game is kept with the tab, so that a reload shows the same review.
 * @param {string} pgn
 */
export function goToReview(pgn) {
  sessionStorage.setItem("review", pgn);
  goTo("review");
}

export function gameToReview() {
  return sessionStorage.getItem("review");
}

/**
 * Starts a game against Ladya after these moves.
 * @param {MovesFrom} line
 * @param {Color} color
 * @param {number} rating
 */
export function playOn(line, color, rating) {
  goToPlay({ do: "newGame", setup: { opponent: { rating }, color, clock: null, start: { kind: "line", ...line } } });
}

/** @param {GameKey} key */
export function resume(key) {
  goToPlay({ do: "resume", key });
}

/** @param {Command} command */
function goToPlay(command) {
  send(command)
    .then(() => goTo("play"))
    .catch(report);
}
