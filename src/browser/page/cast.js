// Who Ladya plays as: the portraits, and the part of the new game's form that chooses among them.

/** @import { Character, FaceView, Imitated, Style } from "./types.js" */
import { fill, html, svg } from "./dom.js";
import { words } from "./words.js";

/** @param {Style | "person"} name of a symbol in portraits.svg */
export function portrait(name) {
  return svg("svg", { class: "portrait", "aria-hidden": "true" }, svg("use", { href: `#portrait-${name}` }));
}

/**
 * The name and the portrait under which Ladya is playing.
 * @param {FaceView} face
 * @returns {{ name: string, picture: Style | "person" } | null}
 */
export function role({ character, imitated, isInForce }) {
  if (!isInForce) return null;
  if (imitated) return { name: words.playingAs(imitated.name), picture: "person" };
  return character && { name: character.name, picture: character.style };
}

export class CastPicker {
  #choices = html("div", { class: "cast" });
  #line = html("p", { class: "muted" });
  element = html("fieldset", {}, html("legend", {}, words.playsAs), this.#choices, this.#line);
  /** @type {Map<string, string>} what is said of each choice */
  #lines = new Map();

  /**
   * @param {Character[]} characters
   * @param {Imitated | null} imitated
   * @param {string} chosen
   */
  offer(characters, imitated, chosen) {
    const person = imitated && {
      style: /** @type {const} */ ("person"),
      name: imitated.name,
      line: words.imitation(imitated),
    };
    const usual = { style: /** @type {const} */ ("usual"), name: words.ladya, line: words.usualStyle };
    const all = [usual, ...characters, ...(person ? [person] : [])];
    this.#lines = new Map(all.map(({ style, name, line }) => [style, `${name}. ${line}`]));
    const choice = (/** @type {(typeof all)[number]} */ { style, name }) =>
      html(
        "label",
        {},
        html("input", { type: "radio", name: "face", value: style, checked: style === chosen }),
        portrait(style),
        html("bdi", {}, name),
      );
    fill(this.#choices, ...all.map(choice));
  }

  get chosen() {
    return /** @type {Style | "person"} */ (
      this.#choices.querySelector("input:checked")?.getAttribute("value") ?? "usual"
    );
  }

  /** @param {boolean} isFaceless whether the chosen level plays as nobody */
  describe(isFaceless) {
    this.#line.textContent =
      isFaceless && this.chosen !== "usual" ? words.faceless : (this.#lines.get(this.chosen) ?? "");
  }
}
