// The words between the player and Ladya: typed or spoken, shown, announced and read aloud.

/** @import { Command, GameView, TalkLine } from "./types.js" */
import { announce, button, buttonRow, fill, html, icon, iconButton, isFreeEscape, toggle } from "./dom.js";
import { canListen, canSpeak, Speech } from "./speech.js";
import { words } from "./words.js";

const LONGEST_PHRASE = 500;

export class Talk {
  /** The whole conversation, for a blindfold game. It is no live region, as each line is announced anyway. */
  transcript = html("div", { class: "transcript", role: "group", "aria-label": words.conversation, tabindex: 0 });
  /** Ladya's last answer, for a game with the pieces in sight. */
  remark = html("div", { class: "remark", role: "group", "aria-label": words.ladya, tabindex: 0 });
  #input = html("input", {
    type: "text",
    "aria-label": words.typeHere,
    placeholder: words.typeHere,
    maxlength: LONGEST_PHRASE,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #microphone = iconButton("microphone", words.listen, () => this.#listen(!this.#speech.isListening));
  #aloud = toggle(words.speak, (isOn) => (isOn ? this.#speech.unlock() : this.#speech.hush()));
  #about = html("p", {}, canListen ? words.speechPrivacy : isSecureContext ? words.noRecognition : words.insecure);
  #voice = html("div", { class: "voice" }, canSpeak && this.#aloud.element, this.#about);
  #answers;
  #speech;
  /** @type {GameView | null} */
  #shown = null;

  /**
   * @param {(command: Command) => void} act
   * @param {AbortSignal} signal
   */
  constructor(act, signal) {
    /** @type {(phrase: string, alternatives: string[]) => void} */
    const say = (phrase, alternatives) => act({ do: "say", words: phrase, alternatives });
    const answer = (/** @type {boolean} */ yes) => () => act({ do: "answer", yes });
    this.#answers = buttonRow(
      button({ class: "primary" }, answer(true), words.yes),
      button({}, answer(false), words.no),
    );
    this.#speech = new Speech(say, (cause) => {
      this.#listen(false);
      this.#about.textContent = words.cannotListen(cause);
      announce(words.cannotListen(cause));
    });
    const submit = html("button", { class: "quiet", "aria-label": words.send, title: words.send }, icon("send"));
    const form = html("form", { class: "say" }, this.#input, canListen && this.#microphone, submit);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#input.value.trim()) say(this.#input.value, []);
      this.#input.value = "";
    });
    this.element = html("div", { class: "typing" }, form, this.#voice);
    this.#listen(false);
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (isFreeEscape(event) && this.#shown?.asksYesOrNo) answer(false)();
      // A question takes the focus, but whoever goes on typing still means the field.
      const isLetter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
      if (isLetter && event.target instanceof Element && event.target.closest(".notice")) this.#input.focus();
    };
    addEventListener("keydown", onKey, { signal });
    signal.addEventListener("abort", () => this.#fallSilent());
  }

  /** @param {GameView} game */
  show(game) {
    const before = this.#shown;
    this.#shown = game;
    if (before === game) return;
    this.#voice.hidden = this.#microphone.hidden = this.transcript.hidden = !game.blindfold;
    if (!game.blindfold) this.#fallSilent();
    fill(this.transcript, ...game.talk.map(paragraph));
    this.transcript.scrollTop = this.transcript.scrollHeight;
    const answers = game.talk.filter((line) => line.id >= game.exchange && isAnswer(line)).map(paragraph);
    const hadFocus = this.#answers.contains(document.activeElement);
    fill(this.remark, ...(game.blindfold ? [] : [...answers, game.asksYesOrNo && this.#answers]));
    if (hadFocus) (game.asksYesOrNo ? this.#answers.querySelector("button") : this.#input)?.focus();
    if (game.exchange !== before?.exchange && answers.length > 0 && !game.blindfold) {
      if (game.asksYesOrNo) scrollTo(0, 0);
      this.remark.scrollIntoView({ block: "nearest" });
    }

    const firstNew = before?.run === game.run ? (before.talk.at(-1)?.id ?? -1) + 1 : game.exchange;
    for (const line of game.talk.filter(({ id, kind }) => id >= firstNew && kind !== "player")) {
      announce(line.text);
      if (this.#aloud.input.checked) this.#speech.say(line.voice);
    }
  }

  /** @param {boolean} isListening */
  #listen(isListening) {
    if (isListening) this.#speech.unlock();
    this.#speech.listen(isListening);
    this.#aloud.input.checked ||= isListening && canSpeak;
    this.#microphone.ariaPressed = String(isListening);
    this.#input.placeholder = isListening ? words.listening : words.typeHere;
  }

  #fallSilent() {
    this.#listen(false);
    this.#aloud.input.checked = false;
    this.#speech.hush();
  }
}

/** @param {TalkLine} line */
function isAnswer({ kind }) {
  return kind === "answer" || kind === "diagram";
}

/** @param {TalkLine} line */
function paragraph({ kind, text }) {
  return html(kind === "diagram" ? "pre" : "p", { class: kind }, text);
}
