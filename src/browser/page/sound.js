// Quiet sounds for moves and results. They are made here, so the page needs no files for them.

/** @import { GameView } from "./types.js" */

/** Each note has its pitch in hertz, and its start and length in seconds. */
const SOUNDS = {
  move: [{ pitch: 330, start: 0, length: 0.07 }],
  capture: [
    { pitch: 260, start: 0, length: 0.05 },
    { pitch: 200, start: 0.045, length: 0.08 },
  ],
  check: [
    { pitch: 330, start: 0, length: 0.06 },
    { pitch: 620, start: 0.06, length: 0.12 },
  ],
  end: [
    { pitch: 520, start: 0, length: 0.18 },
    { pitch: 390, start: 0.14, length: 0.32 },
  ],
};
const VOLUME = 0.12;
const SILENCE = 0.001;

/** @type {AudioContext | undefined} */
let audio;

/**
 * Plays the sound of what has just happened in the game, if that is a move or its end.
 * @param {GameView} before
 * @param {GameView} now
 */
export function soundChange(before, now) {
  const last = now.line.steps.at(-1);
  const isSameGame = before.run === now.run && before.id === now.id;
  // A browser keeps a page silent until it has been touched.
  if (!now.sound || !isSameGame || navigator.userActivation?.hasBeenActive === false) return;
  if (now.ending && !before.ending) play("end");
  else if (last && now.line.steps.length === before.line.steps.length + 1) {
    play(last.after.check ? "check" : last.captures ? "capture" : "move");
  }
}

/** @param {keyof typeof SOUNDS} name */
function play(name) {
  audio ??= new AudioContext();
  audio.resume();
  for (const { pitch, start, length } of SOUNDS[name]) {
    const begins = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(VOLUME, begins).exponentialRampToValueAtTime(SILENCE, begins + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(begins);
    tone.stop(begins + length);
  }
}
