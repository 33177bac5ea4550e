// The library's screen: the list of games, and around it the report, the user's names and the way to add more.

/** @import { Advance, Headway, Listed, Listing, Overview, Report, ReviewEvent } from "./types.js" */
import { ask, events } from "./api.js";
import { background, isPaused, reviewLibrary, setPaused } from "./background.js";
import { persist, report } from "./connection.js";
import { button, download, fill, html, icon, iconButton, toggle } from "./dom.js";
import { FindingsCard } from "./findings.js";
import { goTo, resume, reviewAddress } from "./go.js";
import { nameQuestion, namesCard } from "./names.js";
import { faultList, pasteForm, receipt } from "./upload.js";
import { dayName, percent, resultName, words } from "./words.js";

/** While games are being reviewed, the report changes no more often. */
const REPORT_MILLISECONDS = 4000;
const LONGEST_FILE_NAME = 80;

/** @param {Listed} game */
export function players({ white, black }) {
  return [html("bdi", {}, white), " – ", html("bdi", {}, black)];
}

/**
 * @param {Listed} game
 * @param {Report} review
 */
export function saveGame({ white, black, date }, review) {
  const name = [white, black, date]
    .filter(Boolean)
    .join("-")
    .replaceAll(/[^\p{L}\p{N}-]+/gu, "_");
  download(`${name.slice(-LONGEST_FILE_NAME)}.pgn`, review.pgn);
}

/**
 * @param {Listed} listed
 * @param {number} game
 */
async function reviewAndSave(listed, game) {
  for await (const event of /** @type {AsyncGenerator<ReviewEvent>} */ (
    events("review", { body: {}, query: { game } })
  )) {
    if ("report" in event) saveGame(listed, event.report);
  }
}

/** @param {number | null} accuracy */
function accuracyMark(accuracy) {
  if (accuracy === null)
    return html(
      "span",
      { class: "accuracy muted", role: "img", "aria-label": words.notReviewed, title: words.notReviewed },
      "…",
    );
  return html("span", { class: "accuracy", title: words.accuracy }, percent(accuracy));
}

/** @param {Listed} game */
function row(game) {
  const number = game.number ?? 0;
  const winner = { "1-0": "white", "0-1": "black" }[game.result];
  const outcome = winner && game.player && (winner === game.player ? "won" : "lost");
  const isOver = game.result !== "*";
  const details = [
    game.date && dayName(game.date),
    words.moveCount(game.moves),
    !isOver && words.unfinished,
    game.opening,
  ];
  const open = html(
    "a",
    { class: "button game", href: reviewAddress(number) },
    html("span", { class: `score ${outcome || ""}` }, isOver ? resultName(game.result) : "…"),
    html("b", {}, ...players(game)),
    game.player && !game.resume && accuracyMark(game.accuracy),
    html("span", { class: "muted" }, details.filter(Boolean).join(" · ")),
  );
  const remove = () =>
    confirm(words.reallyRemove) && ask("remove", { body: [number] }).then(() => goTo("games"), report);
  const key = game.resume;
  return html(
    "li",
    { "data-game": number },
    open,
    key && button({ class: "small" }, () => resume(key), words.resume),
    iconButton("download", words.download, () => reviewAndSave(game, number).catch(report)),
    game.isRemovable && iconButton("bin", words.remove, remove),
  );
}

/**
 * It grows by a page at a time.
 * @param {AbortSignal} signal
 */
function gameList(signal) {
  const rows = html("ul", { class: "games" });
  const nothing = html("p", { class: "invitation", hidden: true });
  const filter = html("input", {
    type: "text",
    autocomplete: "off",
    "aria-label": words.findPlayer,
    placeholder: words.findPlayer,
  });
  const saveAll = html(
    "a",
    { class: "button small", href: "api/games.pgn", download: "games.pgn" },
    icon("download"),
    words.downloadAll,
  );
  const mine = toggle(words.onlyMine, () => load(0));
  const tools = html("div", { class: "tools", hidden: true }, filter, mine.element, saveAll);
  const more = button({ hidden: true }, () => load(rows.children.length), words.showMore);
  let request = new AbortController();
  signal.addEventListener("abort", () => request.abort());

  /** @param {number} skip */
  function load(skip) {
    request.abort();
    request = new AbortController();
    const options = { query: { skip, name: filter.value, mine: mine.input.checked }, signal: request.signal };
    persist(async () => {
      /** @type {Listing} */
      const { games, hasMore } = await ask("games", options);
      if (skip === 0) fill(rows);
      rows.append(...games.map(row));
      more.hidden = !hasMore;
      nothing.hidden = rows.hasChildNodes();
      nothing.textContent = filter.value ? words.noSuchGames : words.noGames;
      tools.hidden = !rows.hasChildNodes() && !filter.value && !mine.input.checked;
    }, options.signal);
  }
  filter.addEventListener("input", () => load(0));
  load(0);
  return { tools, rows, rest: [nothing, more] };
}

function headwayBar() {
  const text = html("span", { class: "muted" });
  const progress = html("progress", { "aria-label": words.reviewing });
  const pause = button({ class: "small" }, () => {
    setPaused(!isPaused());
    label();
  });
  const label = () => fill(pause, isPaused() ? words.goOn : words.pause);
  const element = html("div", { class: "headway", hidden: true }, text, progress, pause);
  label();
  return {
    element,
    /** @param {Headway} headway */
    show({ reviewed, left }) {
      element.hidden = left === 0;
      text.textContent = words.headway(reviewed, reviewed + left);
      progress.value = left > 0 ? reviewed / (reviewed + left) : 1;
    },
  };
}

/** @param {AbortSignal} signal */
export function gamesScreen(signal) {
  const list = gameList(signal);
  const findings = new FindingsCard(signal);
  const headway = headwayBar();
  const news = html("div", { class: "news" }, receipt, headway.element);
  const aside = html("div", { class: "aside" }, pasteForm());
  const heading = html("div", { class: "heading" }, html("h2", {}, words.yourGames), list.tools);
  const games = html("section", { class: "card list" }, heading, list.rows, ...list.rest);
  let reportedAt = 0;

  /** @param {Advance} advance */
  function showAdvance({ headway: figures, game, isDone }) {
    headway.show(figures);
    if (game) list.rows.querySelector(`[data-game="${game[0]}"] .accuracy`)?.replaceWith(accuracyMark(game[1]));
    if (!isDone && !(game && performance.now() > reportedAt + REPORT_MILLISECONDS)) return;
    reportedAt = performance.now();
    findings.refresh();
  }

  background.addEventListener("advance", (event) => showAdvance(/** @type {CustomEvent} */ (event).detail), { signal });
  persist(async () => {
    /** @type {Overview} */
    const { names, candidates, faults, headway: figures } = await ask("overview", { signal });
    headway.show(figures);
    if (candidates.length > 0) news.append(nameQuestion(candidates));
    aside.append(namesCard(names));
    heading.after(faultList(words.unreadGames(faults.length), faults) || "");
    findings.refresh();
    reviewLibrary();
  }, signal);
  return html("div", { class: "library" }, news, findings.element, aside, games);
}
