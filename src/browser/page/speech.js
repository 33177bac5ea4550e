// The browser's speech recognition and synthesis, where it has them.

import { language } from "./words.js";

/**
 * @typedef {object} Recognition
 * @property {string} lang
 * @property {number} maxAlternatives
 * @property {() => void} start
 * @property {() => void} abort
 * @property {(event: { results: SpeechRecognitionResultList }) => void} onresult
 * @property {(event: { error: string }) => void} onerror
 * @property {() => void} onend
 */
const browser = /** @type {Record<string, (new () => Recognition) | undefined>} */ (/** @type {unknown} */ (window));
const Recognizer = browser.SpeechRecognition ?? browser.webkitSpeechRecognition;
const LOCALE = language === "ru" ? "ru-RU" : "en-US";
const ALTERNATIVES = 5;
/** Chrome's own voices fall silent after about 14 seconds, so no utterance may be near that long. */
const LONGEST_UTTERANCE = 120;
/** A browser may never tell that an utterance has ended. This is longer than the slowest voice takes. */
const WATCHDOG_MILLISECONDS = { base: 2500, perLetter: 110 };

/** Browsers give a page the microphone only over HTTPS or on the same computer. */
export const canListen = Recognizer !== undefined && isSecureContext;
export const canSpeak = "speechSynthesis" in window;

export class Speech {
  isListening = false;
  /** @type {Recognition | null} */
  #recognition = null;
  /** @type {string[]} */
  #unspoken = [];
  /** @type {SpeechSynthesisUtterance | null} */
  #speaking = null;
  #watchdog = 0;
  #onWords;
  #onFailure;

  /**
   * @param {(words: string, alternatives: string[]) => void} onWords
   * @param {(cause: string) => void} onFailure
   */
  constructor(onWords, onFailure) {
    this.#onWords = onWords;
    this.#onFailure = onFailure;
  }

  /** @param {boolean} isListening */
  listen(isListening) {
    this.isListening = isListening;
    this.#adjustMicrophone();
  }

  /** Call it inside a tap: until a page has spoken in one, Safari on iOS drops all that it says. */
  unlock() {
    if (canSpeak) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  }

  /** @param {string} text */
  say(text) {
    this.#unspoken.push(...utterancesOf(text));
    if (!this.#speaking) this.#speakNext();
  }

  hush() {
    const wasSpeaking = this.#speaking !== null;
    this.#unspoken = [];
    this.#speakNext();
    if (wasSpeaking) speechSynthesis.cancel();
  }

  #speakNext() {
    clearTimeout(this.#watchdog);
    const text = this.#unspoken.shift();
    const utterance = text === undefined ? null : new SpeechSynthesisUtterance(text);
    this.#speaking = utterance;
    this.#adjustMicrophone();
    if (!utterance) return;
    const goOn = () => this.#speaking === utterance && this.#speakNext();
    utterance.lang = LOCALE;
    utterance.addEventListener("end", goOn);
    utterance.addEventListener("error", goOn);
    const patience = WATCHDOG_MILLISECONDS.base + WATCHDOG_MILLISECONDS.perLetter * utterance.text.length;
    this.#watchdog = setTimeout(() => {
      speechSynthesis.cancel();
      goOn();
    }, patience);
    speechSynthesis.speak(utterance);
  }

  /** The microphone is off while Ladya speaks, or she would take her own move for the player's. */
  #adjustMicrophone() {
    const running = this.#recognition;
    if (!this.isListening || this.#speaking) {
      this.#recognition = null;
      running?.abort();
    } else if (!running && Recognizer) {
      this.#start(new Recognizer());
    }
  }

  /** @param {Recognition} recognition */
  #start(recognition) {
    const isCurrent = () => this.#recognition === recognition;
    recognition.lang = LOCALE;
    recognition.maxAlternatives = ALTERNATIVES;
    recognition.onresult = ({ results }) => {
      const [words, ...alternatives] = Array.from(results[0] ?? [], ({ transcript }) => transcript);
      if (words && isCurrent()) this.#onWords(words, alternatives);
    };
    recognition.onerror = ({ error }) => {
      if (error === "no-speech" || !isCurrent()) return;
      this.isListening = false;
      this.#onFailure(error);
    };
    recognition.onend = () => {
      if (!isCurrent()) return;
      this.#recognition = null;
      this.#adjustMicrophone();
    };
    this.#recognition = recognition;
    recognition.start();
  }
}

/**
 * The sentences of a text. A long one is cut at its commas.
 * @param {string} text
 */
function utterancesOf(text) {
  const sentences = text.split(/(?<=[.!?;])\s+/);
  return sentences.flatMap((sentence) =>
    sentence.length > LONGEST_UTTERANCE ? sentence.split(/(?<=,)\s+/) : sentence,
  );
}
