// The part of the new game's form that takes the player's own repertoire.

/** @import { Repertoire } from "./types.js" */
import { ask, Refusal } from "./api.js";
import { report } from "./connection.js";
import { fill, html } from "./dom.js";
import { faultList, fileChooser, requireSize } from "./upload.js";
import { words } from "./words.js";

export class RepertoireField {
  #about = html("div", { class: "muted", role: "status" });
  element = html(
    "div",
    { class: "repertoire" },
    this.#about,
    ...fileChooser(([file]) => file && this.take(file), false),
  );
  /** @type {Repertoire | null} */
  chosen = null;

  /** @param {Repertoire | null} inPlay without one, the last that was given is offered */
  offer(inPlay) {
    this.chosen = inPlay ?? JSON.parse(localStorage.getItem("repertoire") ?? "null");
    fill(this.#about, this.chosen ? words.repertoireSize(this.chosen.moves) : words.repertoireAbout);
  }

  /** @param {File} file */
  async take(file) {
    this.chosen = null;
    fill(this.#about, words.adding);
    try {
      requireSize(file);
      /** @type {[Repertoire, string[]]} */
      const [repertoire, faults] = await ask("repertoire", { body: file });
      localStorage.setItem("repertoire", JSON.stringify(repertoire));
      this.offer(repertoire);
      this.#about.append(faultList(words.unreadGame, faults) || "");
    } catch (error) {
      if (!(error instanceof Refusal)) return report(error);
      fill(this.#about, faultList(words.unreadGame, [error.message]));
    }
  }
}
