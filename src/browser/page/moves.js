// The list of a game's moves, and the buttons and keys that step through them.

/** @import { Judgement, Playback, Step } from "./types.js" */
import { announce, button, enable, fill, html, iconButton } from "./dom.js";
import { isWhites, spoken, words } from "./words.js";

export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * What the board shows after so many of a line's moves.
 * @param {Pick<Playback, "start" | "steps">} line
 * @param {number} ply
 */
export function sceneAt(line, ply) {
  const last = line.steps[ply - 1];
  return { diagram: last?.after ?? line.start, last };
}

/** @param {Step | undefined} step */
export function announceStep(step) {
  announce(step ? spoken(step) : words.startingPosition);
}

export class MoveList {
  element = html("div", { class: "moves", role: "group", "aria-label": words.moves, tabindex: 0 });
  /** @type {HTMLElement[]} */
  #buttons = [];
  #content = "";
  #go;

  /** @param {(ply: number) => void} go */
  constructor(go) {
    this.#go = go;
  }

  /**
   * @param {Step[]} steps
   * @param {number} ply
   * @param {(Judgement | null | undefined)[]} judgements
   */
  show(steps, ply, judgements = []) {
    const content = `${steps.map((step) => step.san)} ${judgements}`;
    if (content !== this.#content) this.#build(steps, judgements);
    this.#content = content;
    for (const [index, move] of this.#buttons.entries()) move.ariaCurrent = index + 1 === ply ? "step" : null;
    // `scrollIntoView` would move the whole page on a phone.
    const current = this.#buttons[ply - 1];
    this.element.scrollTop = current ? current.offsetTop - (this.element.clientHeight - current.offsetHeight) / 2 : 0;
  }

  /**
   * @param {Step[]} steps
   * @param {(Judgement | null | undefined)[]} judgements
   */
  #build(steps, judgements) {
    this.#buttons = [];
    fill(this.element);
    for (const [index, step] of steps.entries()) {
      const judgement = judgements[index];
      const text = step.san + (judgement ? GLYPHS[judgement] : "");
      const move = button({ class: judgement, tabindex: -1 }, () => this.#go(index + 1), text);
      if (isWhites(step) || index === 0) this.element.append(html("span", { class: "number" }, String(step.number)));
      if (!isWhites(step) && index === 0) this.element.append(html("span", { class: "gap" }, "…"));
      this.#buttons.push(this.element.appendChild(move));
    }
  }
}

const STRIDES = /** @type {const} */ ([
  { name: "first", key: "Home", plies: -Infinity },
  { name: "back", key: "ArrowLeft", plies: -1 },
  { name: "forward", key: "ArrowRight", plies: 1 },
  { name: "last", key: "End", plies: Infinity },
]);

/**
 * @param {(plies: number) => void} stepBy takes an infinite number for either end
 * @param {AbortSignal} signal
 */
export function stepByKeys(stepBy, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { target } = event;
    const isEditing = target instanceof HTMLInputElement && target.type === "text" && target.value !== "";
    const isElsewhere = target instanceof Element && target.closest("dialog, select");
    const pressed = STRIDES.find(({ key }) => key === event.key);
    if (!pressed || isEditing || isElsewhere || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    stepBy(pressed.plies);
  }
  addEventListener("keydown", onKey, { signal });
}

/**
 * @param {(plies: number) => void} stepBy as for the keys, which work too
 * @param {() => void} flip
 * @param {AbortSignal} signal
 */
export function stepper(stepBy, flip, signal) {
  stepByKeys(stepBy, signal);
  const buttons = STRIDES.map(({ name, plies }) => ({
    plies,
    element: iconButton(name, words[name], () => stepBy(plies)),
  }));
  const flipButton = iconButton("flip", words.flip, flip);
  return {
    element: html("div", { class: "stepper" }, flipButton, ...buttons.map(({ element }) => element)),
    /**
     * @param {boolean} hasEarlier
     * @param {boolean} hasLater
     */
    show(hasEarlier, hasLater) {
      for (const { element, plies } of buttons) enable(element, plies < 0 ? hasEarlier : hasLater);
    },
  };
}
