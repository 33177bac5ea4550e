// Going from one screen to another with something in hand.

/** @import { Color, Command, GameKey, MovesFrom, Puzzle, Rival } from "./types.js" */
import { ask } from "./api.js";
import { latest, report, send } from "./connection.js";

/** @param {string} screen */
export function goTo(screen) {
  if (location.hash === `#${screen}`) dispatchEvent(new Event("hashchange"));
  else location.hash = screen;
}

/**
 * @param {number} game of the library
 * @param {number} [ply] where to open it
 */
export function reviewAddress(game, ply) {
  return `#review/${game}${ply ? `/${ply}` : ""}`;
}

/**
 * For what is not in the library. It is kept with the tab, so that a reload shows the same review.
 * @param {string} pgn
 */
export function goToReview(pgn) {
  sessionStorage.setItem("review", pgn);
  goTo("review");
}

/** The request for the review that the address names, and the ply to open it at. */
export function gameToReview() {
  const [, game, ply] = location.hash.split("/").map(Number);
  if (game) return { request: { body: {}, query: { game } }, ply: ply || 0 };
  const pgn = sessionStorage.getItem("review");
  return pgn === null ? null : { request: { body: new Blob([pgn]) }, ply: 0 };
}

/**
 * Makes these the next puzzles.
 * @param {Puzzle[]} puzzles
 * @param {string} [game] the id of the game whose lessons they are
 */
export function goToRetry(puzzles, game) {
  ask("retries", { body: { game, puzzles } })
    .then(() => goTo("retry"))
    .catch(report);
}

/**
 * Starts a game against Ladya after these moves.
 * @param {MovesFrom} line
 * @param {Color} color
 * @param {number} rating
 * @param {Rival | null} rival whom she imitated in the game that is played on
 */
export function playOn(line, color, rating, rival) {
  const face = { style: latest.game?.face.character?.style ?? "usual", imitated: null, repertoire: null };
  goToPlay({
    do: "newGame",
    setup: { opponent: { rating }, face, ...rival, color, clock: null, start: { kind: "line", ...line } },
  });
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
