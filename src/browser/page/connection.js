// The game in play as the server last told it, and what the page says when the server is gone or refuses.

/** @import { Command, GameView } from "./types.js" */
import { ask, Refusal, Silence } from "./api.js";
import { announce, fill, html, iconButton } from "./dom.js";
import { words } from "./words.js";

const RECONNECT_MILLISECONDS = 700;
const FORBIDDEN = 403;

export const banner = html("div", { class: "banner", role: "alert" });
/** Has the events `game` and `reconnect`. */
export const server = new EventTarget();
/** @type {{ game: GameView | null, receivedAt: number }} */
export const latest = { game: null, receivedAt: 0 };
let isLost = false;

/** @param {GameView} game */
function receive(game) {
  if (latest.game?.run === game.run && latest.game.revision > game.revision) return;
  latest.game = game;
  latest.receivedAt = performance.now();
  server.dispatchEvent(new Event("game"));
}

/** The word that the server is gone stays. */
export function dismissComplaint() {
  if (!isLost) fill(banner);
}

/** @param {string} message */
export function complain(message) {
  const close = iconButton("close", words.close, dismissComplaint);
  fill(banner, html("p", {}, message), close);
}

/**
 * For any request that fails. One that was called off needs no word, and `watch` reports a server that is gone.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof Refusal) complain(error.message);
  else if (!(error instanceof Silence)) throw error;
}

/** @param {Command} command */
export async function send(command) {
  receive(await ask("game", { body: command }));
}

/**
 * Ladya thinks only for as long as a page waits for her move.
 * @param {AbortSignal} signal
 */
export async function awaitReply(signal) {
  receive(await ask("reply", { body: {}, signal }));
}

/** Follows the game for ever. A hidden tab rests, as a browser has only six connections to a server. */
export async function watch() {
  for (;;) {
    const turn = new AbortController();
    const visibilityChange = new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { signal: turn.signal });
    });
    await Promise.race([visibilityChange, ...(document.hidden && latest.game ? [] : [poll(turn.signal)])]);
    turn.abort();
  }
}

function lostMessage() {
  return latest.game?.unsaved?.pgn ? words.serverLostUnsaved : words.serverLost;
}

/** @param {AbortSignal} signal */
async function poll(signal) {
  /** @type {GameView} */
  let game;
  try {
    game = await ask("game", { query: latest.game && !isLost ? { seen: latest.game.revision } : {}, signal });
  } catch (error) {
    if (signal.aborted) return;
    const message = error instanceof Refusal && error.status === FORBIDDEN ? words.linkExpired : lostMessage();
    if (banner.textContent !== message) fill(banner, html("p", {}, message));
    isLost = true;
    return new Promise((resolve) => setTimeout(resolve, RECONNECT_MILLISECONDS));
  }
  // A hidden tab does not see the server go.
  const isRestarted = latest.game !== null && latest.game.run !== game.run;
  receive(game);
  if (isLost || isRestarted) {
    isLost = false;
    fill(banner);
    announce(words.serverBack);
    server.dispatchEvent(new Event("reconnect"));
  }
}

/**
 * Runs a task now, and again whenever the server comes back before it has succeeded.
 * @param {() => Promise<void>} task
 * @param {AbortSignal} signal
 */
export function persist(task, signal) {
  task().catch((error) => {
    report(error);
    server.addEventListener("reconnect", () => persist(task, signal), { once: true, signal });
  });
}
