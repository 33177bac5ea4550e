// The dialog that starts a new game.

/** @import { Character, Color, Drill, FaceChoice, GameView, Imitated, Menu, MovesFrom, Odds, Setup, Start } from "./types.js" */
import { ask, Refusal } from "./api.js";
import { CastPicker } from "./cast.js";
import { latest, report, send } from "./connection.js";
import { button, buttonRow, fill, html } from "./dom.js";
import { field, range, segments, select, slider } from "./fields.js";
import { goTo } from "./go.js";
import { RepertoireField } from "./repertoire.js";
import { words } from "./words.js";

const MINUTES = [0.25, 0.5, 1, 2, 3, 4, 5, 7, 10, 15, 20, 25, 30, 45, 60, 90];
const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 20, 30];

/** @type {(number | null)[]} the rating that each level plays like, once the server has told it */
let levelRatings = [];
/** @type {Character[]} */
let characters = [];
/** @type {Imitated | null} the player whom the form offers to imitate */
let imitated = null;
/** @type {{ color: Color, line: MovesFrom } | null} a point of that player's tree, which settles the side and the start */
let challenge = null;

/** @param {number} level */
function describeLevel(level) {
  const rating = levelRatings[level - 1];
  const style = { 1: words.randomMoves, 2: words.grabsMaterial, 20: words.fullStrength }[level];
  return [level, rating ? words.likePerson(rating) : style].filter(Boolean).join(" · ");
}

const level = slider("level", words.level, range(1, 20), 8, describeLevel);
const rating = slider("rating", words.rating, range(400, 2800, 50), 1200);
const minutes = slider(
  "minutes",
  words.minutes,
  MINUTES,
  10,
  (value) => ({ 0.25: "¼", 0.5: "½" })[value] ?? `${value}`,
);
const increment = slider("increment", words.increment, INCREMENTS, 5);
const cast = new CastPicker();
const repertoire = new RepertoireField();
const openings = html("datalist", { id: "openings" });
const fault = html("p", { class: "fault", role: "alert" });

/**
 * A part of the form that is there only for one choice.
 * @param {string} name
 * @param {string} value
 * @param {HTMLElement[]} children
 */
function when(name, value, ...children) {
  return html("fieldset", { class: "detail", "data-name": name, "data-value": value }, ...children);
}

const typed = { type: "text", required: true, autocomplete: "off", spellcheck: "false" };
const strength = html(
  "div",
  { class: "part" },
  segments("opponent", words.opponent, { follow: words.followMe, level: words.level, rating: words.rating }),
  when("opponent", "follow", html("p", { class: "muted" }, words.followMeAbout)),
  when("opponent", "level", level.element),
  when("opponent", "rating", rating.element),
);
const side = segments("color", words.side, { white: words.white, either: words.either, black: words.black });
const start = html(
  "fieldset",
  { class: "part" },
  field(words.startFrom, select("start", words.starts)),
  when(
    "start",
    "chess960",
    field(words.positionNumber, html("input", { type: "number", name: "number", min: 0, max: 959 })),
  ),
  when(
    "start",
    "odds",
    field(words.oddsGiver, select("giver", { ladya: words.ladya, player: words.you })),
    field(words.oddsPiece, select("piece", words.odds)),
  ),
  when("start", "mate", field(words.mateWith, select("pieces", words.mates))),
  when(
    "start",
    "opening",
    field(words.openingName, html("input", { ...typed, name: "opening", list: "openings" })),
    openings,
  ),
  when("start", "fen", field("FEN", html("input", { ...typed, name: "fen" }))),
  when("start", "repertoire", repertoire.element),
);
const form = html(
  "form",
  {},
  html("h2", { id: "setup-title" }, words.newGame),
  cast.element,
  strength,
  side,
  segments("clock", words.clock, { none: words.noClock, timed: words.timed }),
  when("clock", "timed", minutes.element, increment.element),
  start,
  fault,
  buttonRow(
    button({}, () => dialog.close(), words.cancel),
    html("button", { class: "primary" }, words.start),
  ),
);
const dialog = html("dialog", { class: "setup", "aria-labelledby": "setup-title" }, form);

/** @param {string} name */
function control(name) {
  return /** @type {{ value: string }} */ (form.elements.namedItem(name));
}

function refresh() {
  for (const detail of form.querySelectorAll("fieldset")) {
    const { name, value } = detail.dataset;
    if (name) detail.disabled = detail.hidden = control(name).value !== value;
  }
  for (const each of [level, rating, minutes, increment]) each.describe();
  strength.hidden = cast.chosen === "person";
  side.hidden = start.hidden = start.disabled = challenge !== null;
  cast.describe(!strength.hidden && control("opponent").value === "level" && levelRatings[level.value() - 1] === null);
  fill(fault);
}

/** @returns {Start} */
function chosenStart() {
  if (challenge) return { kind: "line", ...challenge.line };
  const kind = control("start").value;
  switch (kind) {
    case "chess960":
      return { kind, number: control("number").value === "" ? null : Number(control("number").value) };
    case "odds":
      return {
        kind,
        piece: /** @type {Odds} */ (control("piece").value),
        fromLadya: control("giver").value === "ladya",
      };
    case "mate":
      return { kind, pieces: /** @type {Drill} */ (control("pieces").value) };
    case "opening":
      return { kind, name: control("opening").value };
    case "fen":
      return { kind, fen: control("fen").value };
    default:
      return { kind: "usual" };
  }
}

function wantsRepertoire() {
  return !challenge && control("start").value === "repertoire";
}

/** @returns {Setup} */
function chosenSetup() {
  const color = challenge?.color ?? control("color").value;
  const clock = { seconds: minutes.value() * 60, increment: increment.value() };
  const person = cast.chosen === "person" ? imitated : null;
  /** @type {FaceChoice} */
  const face = {
    style: cast.chosen === "person" ? "usual" : cast.chosen,
    imitated: person?.id ?? null,
    repertoire: (wantsRepertoire() ? repertoire.chosen?.id : null) ?? null,
  };
  const chosen = { level: { level: level.value() }, rating: { rating: rating.value() } }[control("opponent").value];
  return {
    opponent: person ? { rating: person.rating } : (chosen ?? null),
    color: color === "white" || color === "black" ? color : null,
    clock: control("clock").value === "timed" ? clock : null,
    start: chosenStart(),
    face,
  };
}

/** @param {string} face the choice to make once the characters are known */
async function loadMenu(face) {
  /** @type {Menu} */
  const menu = await ask("menu");
  ({ levelRatings, characters } = menu);
  fill(openings, ...menu.openings.map((value) => html("option", { value })));
  cast.offer(characters, imitated, face);
  refresh();
}

form.addEventListener("input", refresh);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (wantsRepertoire() && !repertoire.chosen) return fill(fault, words.noRepertoire);
  try {
    await send({ do: "newGame", setup: chosenSetup() });
    localStorage.setItem("setup", JSON.stringify({ ...lastChoices(), ...Object.fromEntries(new FormData(form)) }));
    dialog.close();
    if (challenge) goTo("play");
  } catch (error) {
    fault.textContent = error instanceof Refusal ? error.message : words.serverLost;
  }
});

function lastChoices() {
  return JSON.parse(localStorage.getItem("setup") ?? "{}");
}

/**
 * @param {GameView} game
 * @param {string} chosenFace
 */
function open({ opponent, follows, face }, chosenFace) {
  for (const [name, value] of Object.entries(lastChoices())) {
    if (form.elements.namedItem(name)) control(name).value = String(value);
  }
  // An imitated player's rating is no choice of the user's.
  if (!face.imitated) {
    control("opponent").value = follows ? "follow" : "level" in opponent ? "level" : "rating";
    if ("level" in opponent) level.set(opponent.level);
    else rating.set(opponent.rating);
  }
  if (face.repertoire) control("start").value = "repertoire";
  repertoire.offer(face.repertoire);
  cast.offer(characters.length > 0 || !face.character ? characters : [face.character], imitated, chosenFace);
  refresh();
  document.body.append(dialog);
  dialog.showModal();
  if (characters.length === 0) loadMenu(chosenFace).catch(report);
}

/**
 * Opens with the present opponent, and all else as it was chosen last.
 * @param {GameView} game
 */
export function openSetup(game) {
  challenge = null;
  imitated = game.face.imitated;
  open(game, imitated ? "person" : (game.face.character?.style ?? "usual"));
}

/**
 * Opens for a game against this player after these moves.
 * @param {Imitated} person
 * @param {Color} color the user's
 * @param {MovesFrom} line
 */
export function openSetupAgainst(person, color, line) {
  challenge = { color, line };
  imitated = person;
  if (latest.game) open(latest.game, "person");
}

/**
 * A file that is dropped on the open dialog is a repertoire.
 * @param {File[]} files
 */
export function dropOnSetup([file]) {
  if (!file || challenge) return;
  control("start").value = "repertoire";
  refresh();
  repertoire.take(file);
}
