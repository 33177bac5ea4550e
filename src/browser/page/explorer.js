// What people of a rating play in a position, beside what the engine plays.

/** @import { Choices, MovesFrom, Step } from "./types.js" */
import { ask } from "./api.js";
import { report } from "./connection.js";
import { button, fill, html } from "./dom.js";
import { range } from "./fields.js";
import { words } from "./words.js";

export class Explorer {
  #rating = html("select", {}, ...range(400, 2800, 100).map((value) => html("option", { value }, String(value))));
  #people = html("div", { class: "choices" });
  #engine = html("div", { class: "choices" });
  #about = html("p", { class: "about" });
  element = html(
    "div",
    { class: "explorer" },
    this.#about,
    html("div", {}, html("label", { class: "caption" }, words.peopleRated, this.#rating), this.#people),
    html("div", {}, html("p", { class: "caption" }, words.engine), this.#engine),
  );
  /** @type {MovesFrom | null} */
  #line = null;
  #search = new AbortController();
  #play;

  /**
   * @param {(steps: Step[]) => void} play
   * @param {AbortSignal} signal
   */
  constructor(play, signal) {
    this.#play = play;
    this.#rating.value = "1500";
    this.#rating.addEventListener("change", () => this.#line && this.#ask(this.#line));
    signal.addEventListener("abort", () => this.#search.abort());
  }

  get rating() {
    return Number(this.#rating.value);
  }

  set rating(rating) {
    const next = [...this.#rating.options].find(({ value }) => Number(value) >= rating);
    if (next?.value !== String(rating)) this.#rating.add(html("option", {}, String(rating)), next);
    this.#rating.value = String(rating);
  }

  /**
   * @param {MovesFrom} line
   * @param {string} about which position it is, if not the one on the board
   */
  show(line, about = "") {
    this.#about.textContent = about;
    this.#ask(line);
  }

  /** @param {MovesFrom} line */
  #ask(line) {
    this.#line = line;
    this.#search.abort();
    this.#search = new AbortController();
    // The old moves stay in sight until the new ones come, but they belong to another position.
    this.#people.inert = this.#engine.inert = true;
    ask("choices", { body: { ...line, rating: this.rating }, signal: this.#search.signal })
      .then((choices) => this.#fill(choices))
      .catch(report);
  }

  /** @param {Choices} choices */
  #fill({ people, engine }) {
    const row = (/** @type {Step[]} */ steps, /** @type {string} */ figure) =>
      button({}, () => this.#play(steps), html("b", {}, steps[0]?.san), html("span", {}, figure));
    const shares = people.map(({ step, share }) => {
      const element = row([step], `${Math.round(share * 100)}%`);
      element.style.setProperty("--share", `${share * 100}%`);
      return element;
    });
    fill(this.#people, ...shares, people.length === 0 && html("p", { class: "muted" }, words.noMoves));
    fill(this.#engine, ...engine.map(({ steps, score }) => row(steps, score)));
    this.#people.inert = this.#engine.inert = false;
  }
}
