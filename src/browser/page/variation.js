// Lines of moves beside a game: as a row of buttons, and played on the board one by one.

/** @import { Step } from "./types.js" */
import { button, html, iconButton } from "./dom.js";
import { isWhites, numbered, words } from "./words.js";

const PAUSE_MILLISECONDS = 850;

/** @type {WeakMap<Element, Step | undefined>} */
const stepOf = new WeakMap();

/**
 * @param {string} title
 * @param {Step[]} steps
 * @param {(plies: number) => void} show
 * @param {() => void} play
 */
export function lineButtons(title, steps, show, play) {
  const moves = steps.map((step, index) =>
    button({}, () => show(index + 1), index === 0 || isWhites(step) ? numbered(step) : step.san),
  );
  for (const [index, move] of moves.entries()) stepOf.set(move, steps[index]);
  const start = iconButton("play", `${words.showLine}: ${title}`, play);
  const text = html("div", {}, html("span", { class: "caption" }, title), ...moves);
  return steps.length > 0 && html("div", { class: "line" }, start, text);
}

/**
 * Marks the move that is on the board, in whichever of these lines has it.
 * @param {Element} lines
 * @param {Step | undefined} step
 */
export function markStep(lines, step) {
  for (const move of lines.querySelectorAll(".line div button")) {
    move.ariaCurrent = stepOf.get(move) === step ? "step" : null;
  }
}

export class Playback {
  #timer = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => this.stop());
  }

  /**
   * Shows the position after `first` plies now, and each later one after a pause.
   * @param {number} first
   * @param {number} last
   * @param {(plies: number) => void} show
   */
  play(first, last, show) {
    this.stop();
    show(first);
    if (first < last) this.#timer = setTimeout(() => this.play(first + 1, last, show), PAUSE_MILLISECONDS);
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
