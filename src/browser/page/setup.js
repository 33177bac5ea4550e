// The dialog that starts a new game.

/** @import { Drill, GameView, Menu, Odds, Setup, Start } from "./types.js" */
import { ask, Refusal } from "./api.js";
import { report, send } from "./connection.js";
import { button, buttonRow, fill, html } from "./dom.js";
import { field, range, segments, select, slider } from "./fields.js";
import { words } from "./words.js";

const MINUTES = [0.25, 0.5, 1, 2, 3, 4, 5, 7, 10, 15, 20, 25, 30, 45, 60, 90];
const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 20, 30];

/** @type {(number | null)[]} the rating that each level plays like, once the server has told it */
let levelRatings = [];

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
const form = html(
  "form",
  {},
  html("h2", { id: "setup-title" }, words.newGame),
  segments("opponent", words.opponent, { follow: words.followMe, level: words.level, rating: words.rating }),
  when("opponent", "follow", html("p", { class: "muted" }, words.followMeAbout)),
  when("opponent", "level", level.element),
  when("opponent", "rating", rating.element),
  segments("color", words.side, { white: words.white, either: words.either, black: words.black }),
  segments("clock", words.clock, { none: words.noClock, timed: words.timed }),
  when("clock", "timed", minutes.element, increment.element),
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
  fill(fault);
}

/** @returns {Start} */
function chosenStart() {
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

/** @returns {Setup} */
function chosenSetup() {
  const color = control("color").value;
  const clock = { seconds: minutes.value() * 60, increment: increment.value() };
  return {
    opponent:
      { level: { level: level.value() }, rating: { rating: rating.value() } }[control("opponent").value] ?? null,
    color: color === "white" || color === "black" ? color : null,
    clock: control("clock").value === "timed" ? clock : null,
    start: chosenStart(),
  };
}

async function loadMenu() {
  /** @type {Menu} */
  const menu = await ask("menu");
  levelRatings = menu.levelRatings;
  fill(openings, ...menu.openings.map((value) => html("option", { value })));
  level.describe();
}

form.addEventListener("input", refresh);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await send({ do: "newGame", setup: chosenSetup() });
    localStorage.setItem("setup", JSON.stringify(Object.fromEntries(new FormData(form))));
    dialog.close();
  } catch (error) {
    fault.textContent = error instanceof Refusal ? error.message : words.serverLost;
  }
});

/**
 * Opens with the present opponent, and all else as it was chosen last.
 * @param {GameView} game
 */
export function openSetup({ opponent, follows }) {
  for (const [name, value] of Object.entries(JSON.parse(localStorage.getItem("setup") ?? "{}"))) {
    if (form.elements.namedItem(name)) control(name).value = String(value);
  }
  control("opponent").value = follows ? "follow" : "level" in opponent ? "level" : "rating";
  if ("level" in opponent) level.set(opponent.level);
  else rating.set(opponent.rating);
  refresh();
  document.body.append(dialog);
  dialog.showModal();
  if (levelRatings.length === 0) loadMenu().catch(report);
}
