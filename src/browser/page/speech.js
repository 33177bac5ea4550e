// The browser's speech recognition and synthesis, where it has them.

import { language } from "./words.js";

/**
 * @typedef {object} Recognition
 * @property {string} lang
 * @property {() => void} start
 * @property {() => void} abort
 * @property {(event: { results: SpeechRecognitionResultList }) => void} onresult
 * @property {(event: { error: string }) => void} onerror
 * @property {() => void} onend
 */
const browser = /** @type {Record<string, (new () => Recognition) | undefined>} */ (/** @type {unknown} */ (window));
const Recognizer = browser.SpeechRecognition ?? browser.webkitSpeechRecognition;
const LOCALE = language === "ru" ? "ru-RU" : "en-US";

export const canListen = Recognizer !== undefined;
export const canSpeak = "speechSynthesis" in window;

export class Speech {
  isListening = false;
  /** @type {Recognition | null} */
  #recognition = null;
  /** @type {Set<SpeechSynthesisUtterance>} */
  #unspoken = new Set();
  #onWords;
  #onFailure;

  /**
   * @param {(words: string) => void} onWords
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

  /** @param {string} text */
  say(text) {
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = LOCALE;
    for (const event of ["end", "error"]) {
      utterance.addEventListener(event, () => {
        this.#unspoken.delete(utterance);
        this.#adjustMicrophone();
      });
    }
    this.#unspoken.add(utterance);
    this.#adjustMicrophone();
    speechSynthesis.speak(utterance);
  }

  hush() {
    if (this.#unspoken.size > 0) speechSynthesis.cancel();
    this.#unspoken.clear();
    this.#adjustMicrophone();
  }

  /** The microphone is off while Ladya speaks, or she would take her own move for the player's. */
  #adjustMicrophone() {
    if (!this.isListening || this.#unspoken.size > 0) return this.#recognition?.abort();
    if (this.#recognition || !Recognizer) return;
    const recognition = new Recognizer();
    recognition.lang = LOCALE;
    recognition.onresult = ({ results }) => this.#onWords(results[0]?.[0]?.transcript ?? "");
    recognition.onerror = ({ error }) => {
      if (error === "no-speech" || (error === "aborted" && (!this.isListening || this.#unspoken.size > 0))) return;
      this.isListening = false;
      this.#onFailure(error);
    };
    recognition.onend = () => {
      this.#recognition = null;
      this.#adjustMicrophone();
    };
    this.#recognition = recognition;
    recognition.start();
  }
}
