// A player's name, lead in material and clock.

/** @import { Color, Diagram, GameView } from "./types.js" */
import { portrait, role } from "./cast.js";
import { figure, fill, html } from "./dom.js";
import { strength, words } from "./words.js";

const PAWNS_WORTH = { Q: 9, R: 5, B: 3, N: 3, P: 1 };
const SHORT_MILLISECONDS = 10_000;

export class Seat {
  #portrait = html("div", { class: "face" });
  #name = html("div", { class: "name" });
  #material = html("div", { class: "material" });
  #clock = html("div", { class: "clock", role: "timer" });

  /** @param {"top" | "bottom"} place */
  constructor(place) {
    const who = html("div", { class: "who" }, this.#name, this.#material);
    this.element = html("div", { class: `seat ${place}` }, this.#portrait, who, this.#clock);
  }

  /**
   * @param {GameView} game
   * @param {Color} color
   * @param {Diagram} diagram
   */
  show(game, color, diagram) {
    const isPlayer = color === game.player;
    const isToMove = isPlayer ? game.legal.length > 0 : game.awaitsReply;
    const about = isPlayer
      ? ""
      : [strength(game.opponent), game.follows && words.following].filter(Boolean).join(" · ");
    const playedAs = isPlayer ? null : role(game.face);
    fill(this.#portrait, playedAs && portrait(playedAs.picture));
    fill(
      this.#name,
      html("b", {}, isPlayer ? words.you : (playedAs?.name ?? words.ladya)),
      about && html("span", {}, about),
      isToMove && html("span", { class: "turn" }, isPlayer ? words.yourMove : words.thinking),
    );
    fill(this.#material, ...(game.blindfold ? [] : surplus(diagram, color)));
  }

  /**
   * @param {GameView} game
   * @param {Color} color
   * @param {number} age of the server's reading, in milliseconds
   */
  showClock({ clock }, color, age) {
    this.#clock.hidden = !clock;
    if (!clock) return;
    const left = Math.max(0, clock[color] - (clock.running === color ? age : 0));
    const text = clockFace(left);
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
    this.#clock.classList.toggle("running", clock.running === color);
    this.#clock.classList.toggle("short", left < SHORT_MILLISECONDS);
  }
}

/** @param {number} milliseconds */
function clockFace(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = milliseconds < SHORT_MILLISECONDS ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${tenths}`;
}

/**
 * The pieces that the other side has fewer of, and the lead in pawns.
 * @param {Diagram} diagram
 * @param {Color} color
 */
function surplus(diagram, color) {
  const own = color === "white" ? "w" : "b";
  const other = color === "white" ? "b" : "w";
  const count = (/** @type {string} */ name) => Object.values(diagram.pieces).filter((piece) => piece === name).length;
  const figures = [];
  let lead = 0;
  for (const [role, worth] of Object.entries(PAWNS_WORTH)) {
    const more = count(own + role) - count(other + role);
    lead += more * worth;
    figures.push(...Array.from({ length: Math.max(more, 0) }, () => figure(other + role)));
  }
  return [...figures, lead > 0 && html("span", {}, `+${lead}`)];
}
