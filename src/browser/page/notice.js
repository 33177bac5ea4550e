// What the play screen asks or announces: a question, the tutor's warning, the result, or a drill's task.

/** @import { Child } from "./dom.js" */
/** @import { Command, DrillView, GameView } from "./types.js" */
import { button, buttonRow, download, fill, html, isFreeEscape } from "./dom.js";
import { goToReview } from "./go.js";
import { openSetup } from "./setup.js";
import { resultName, unbroken, words } from "./words.js";

/**
 * @typedef {object} Content
 * @property {Child[]} parts
 * @property {() => void} [escape] is there if it is a question
 */

const PRIMARY = { class: "primary" };

export class Notice {
  element = html("div", { class: "notice" });
  /** @type {"resign" | "eraseResult" | null} what the player has pressed, and has yet to confirm */
  #asking = null;
  /** @type {GameView | null} */
  #game = null;
  /** @type {(() => void) | undefined} */
  #escape;
  /** @type {Element | null} what had the focus before the question took it */
  #opener = null;
  #act;

  /**
   * @param {(command: Command) => void} act
   * @param {AbortSignal} signal
   */
  constructor(act, signal) {
    this.#act = act;
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (isFreeEscape(event) && !event.repeat) this.#escape?.();
    };
    addEventListener("keydown", onKey, { signal });
  }

  /** @param {"resign" | "eraseResult" | null} question */
  ask(question) {
    this.#asking = question;
    if (this.#game) this.show(this.#game);
  }

  /** @param {GameView} game */
  show(game) {
    const isOtherGame = game.run !== this.#game?.run || game.id !== this.#game.id;
    this.#game = game;
    if (isOtherGame || this.#asking === (game.ending ? "resign" : "eraseResult")) this.#asking = null;
    const content = this.#content(game);
    const next = html("div", {}, ...content.parts, this.#unsaved(game));
    const wasQuestion = this.#escape !== undefined;
    this.#escape = content.escape;
    // Buttons that stay keep the keyboard's focus.
    if (next.textContent === this.element.textContent) return;
    const hadFocus = this.element.contains(document.activeElement);
    if (!wasQuestion && !hadFocus) this.#opener = document.activeElement;
    fill(this.element, ...next.children);
    this.element.role = content.escape ? "alertdialog" : null;
    this.element.ariaLabel = content.escape ? (this.element.querySelector("h2")?.textContent ?? null) : null;
    if (content.escape || game.ending) {
      this.element.parentElement?.scrollTo(0, 0);
      scrollTo(0, 0);
    }
    const heir = content.escape ? this.element.querySelector("button") : hadFocus && this.#opener;
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }

  /**
   * @param {GameView} game
   * @returns {Content}
   */
  #content(game) {
    if (this.#asking === "resign") return this.#confirmation(words.reallyResign, words.resign, { do: "resign" });
    if (this.#asking) {
      return this.#confirmation(words.reallyErase, words.takeBack, { do: "takeBack", erasesResult: true });
    }
    if (game.ending) return { parts: this.#result(game, game.ending) };
    // A question that the player's words have raised comes first, and the warning is back once it is answered.
    if (game.warning && !game.asksYesOrNo) {
      const takeBack = () => this.#act({ do: "takeBack", erasesResult: false });
      const keep = button({}, () => this.#act({ do: "keepMove" }), words.keepMove);
      const parts = [
        html("h2", { class: "blunder" }, words.tutorStops),
        html("p", { tabindex: 0 }, unbroken(game.warning.reason)),
        buttonRow(button(PRIMARY, takeBack, words.tryAnother), keep),
      ];
      return { parts, escape: takeBack };
    }
    const resume = () => this.#game?.leftGame && this.#act({ do: "resume", key: this.#game.leftGame });
    const task = game.drill && html("p", {}, words.drillTask(game.drill.pieces, game.drill.longestMate));
    const again =
      game.isExercise &&
      game.canTakeBack &&
      button({ class: "small" }, () => this.#act({ do: "startOver" }), words.startOver);
    return { parts: [task, again, game.leftGame && button({ class: "small" }, resume, words.backToUnfinished)] };
  }

  /**
   * @param {string} question
   * @param {string} yes
   * @param {Command} command
   * @returns {Content}
   */
  #confirmation(question, yes, command) {
    const cancel = () => this.ask(null);
    const buttons = buttonRow(
      button(PRIMARY, () => this.#act(command), yes),
      button({}, cancel, words.cancel),
    );
    return { parts: [html("h2", {}, question), buttons], escape: cancel };
  }

  /**
   * @param {GameView} game
   * @param {{ result: string, text: string }} ending
   */
  #result({ drill, isExercise }, { result, text }) {
    const review = () => this.#game && goToReview(this.#game.pgn);
    const newGame =
      isExercise && !drill
        ? button({}, () => this.#act({ do: "startOver" }), words.startOver)
        : button({}, () => this.#game && openSetup(this.#game), words.newGame);
    const next = drill
      ? button(PRIMARY, () => this.#repeat(drill), words.tryAgain)
      : button(PRIMARY, review, words.reviewGame);
    const outcome = drill?.isSolved ? words.drillSolved(drill.moves, drill.longestMate) : text;
    return [
      html("h2", { class: "result" }, resultName(result)),
      html("p", {}, outcome, drill && !drill.isSolved && ` ${words.drillFailed}`),
      buttonRow(next, newGame),
    ];
  }

  /** @param {DrillView} drill */
  #repeat({ pieces }) {
    if (!this.#game) return;
    const { follows, opponent, player, clock } = this.#game;
    const setup = { opponent: follows ? null : opponent, color: player, clock: clock?.control ?? null };
    this.#act({ do: "newGame", setup: { ...setup, start: { kind: "mate", pieces }, face: null } });
  }

  /** @param {GameView} game */
  #unsaved({ unsaved }) {
    const save = () => download("ladya.pgn", this.#game?.unsaved?.pgn ?? "");
    const offer = unsaved?.pgn && button({ class: "small" }, save, words.download);
    return unsaved && html("p", { class: "fault", role: "alert" }, `${words.unsaved} ${unsaved.cause} `, offer);
  }
}
