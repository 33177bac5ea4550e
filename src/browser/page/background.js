// The review of the library, which goes on behind every screen for as long as the page is open.

/** @import { Advance } from "./types.js" */
import { ask } from "./api.js";
import { persist } from "./connection.js";

/** After a step that gave way to the game in play, or to another tab. */
const WAIT_MILLISECONDS = 700;

/** Has the event `advance`, whose `detail` is an `Advance`. */
export const background = new EventTarget();
/** @type {AbortController | null} */
let work = null;
/** There may be new work that the step under way has not seen. */
let isNudged = false;

export function isPaused() {
  return localStorage.getItem("paused") !== null;
}

/** @param {boolean} pauses */
export function setPaused(pauses) {
  if (pauses) localStorage.setItem("paused", "");
  else localStorage.removeItem("paused");
  work?.abort();
  work = null;
  reviewLibrary();
}

/** Begins the work, unless it is under way or paused. */
export function reviewLibrary() {
  isNudged = true;
  if (work || isPaused()) return;
  work = new AbortController();
  const own = work;
  persist(async () => {
    if (work && work !== own) return;
    work = own;
    try {
      while (await step(own.signal));
    } finally {
      if (work === own) work = null;
    }
  }, own.signal);
}

/**
 * @param {AbortSignal} signal
 * @returns whether there is more to do
 */
async function step(signal) {
  isNudged = false;
  /** @type {Advance} */
  const advance = await ask("advance", { body: {}, signal });
  background.dispatchEvent(new CustomEvent("advance", { detail: advance }));
  if (!advance.game && !advance.isDone) await new Promise((resolve) => setTimeout(resolve, WAIT_MILLISECONDS));
  return (!advance.isDone || isNudged) && !isPaused();
}
