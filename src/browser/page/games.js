// The player's earlier games, and games from elsewhere to review.

/** @import { Listed, Listing } from "./types.js" */
import { ask } from "./api.js";
import { complain, dismissComplaint, persist, report } from "./connection.js";
import { button, buttonRow, download, html, icon, iconButton } from "./dom.js";
import { goTo, goToReview, resume } from "./go.js";
import { dayName, resultName, words } from "./words.js";

/** The server has the same limit. */
const UPLOAD_MEGABYTES = 2;

/** @type {{ file: Blob, first: Listing } | null} an upload that has several games, or faults */
let uploaded = null;

/**
 * Reviews the game in a file, or lets the user choose among its games.
 * @param {Blob} file
 */
export async function upload(file) {
  dismissComplaint();
  if (file.size > UPLOAD_MEGABYTES << 20) return complain(words.tooLarge(UPLOAD_MEGABYTES));
  try {
    /** @type {Listing} */
    const first = await ask("read", { body: file });
    const [only, second] = first.games;
    // The screen stays as it is, so that pasted text can be mended.
    if (!only && !first.hasMore) return complain(`${words.unreadGame} ${first.faults[0]}`);
    uploaded = only && !second && first.faults.length === 0 ? null : { file, first };
    if (only && !uploaded) goToReview(only.pgn);
    else goTo("games");
  } catch (error) {
    report(error);
  }
}

/** @param {Listed} game */
export function players({ white, black }) {
  return [html("bdi", {}, white), " – ", html("bdi", {}, black)];
}

/** @param {Listed} game */
function row(game) {
  const winner = { "1-0": "white", "0-1": "black" }[game.result];
  const outcome = winner && game.player && (winner === game.player ? "won" : "lost");
  const isOver = game.result !== "*";
  const details = [
    game.date && dayName(game.date),
    words.moveCount(game.moves),
    !isOver && words.unfinished,
    game.opening,
  ];
  const open = button(
    { class: "game" },
    () => goToReview(game.pgn),
    html("span", { class: `score ${outcome || ""}` }, isOver ? resultName(game.result) : "…"),
    html("b", {}, ...players(game)),
    html("span", { class: "muted" }, details.filter(Boolean).join(" · ")),
  );
  const save = iconButton("download", words.download, () => download(`ladya-${game.date ?? "game"}.pgn`, game.pgn));
  const key = game.resume;
  return html("li", {}, open, key && button({ class: "small" }, () => resume(key), words.resume), save);
}

/**
 * A list that grows by a page at a time.
 * @param {Listing} first
 * @param {(skip: number) => Promise<Listing>} nextPage
 */
function list(first, nextPage) {
  const rows = html("ul", { class: "games" });
  const faults = html("div", { class: "fault" });
  const more = button({}, () => nextPage(seen).then(add).catch(report), words.showMore);
  let seen = 0;
  /** @param {Listing} page */
  function add(page) {
    seen += page.games.length + page.faults.length;
    rows.append(...page.games.map(row));
    if (page.faults.length > 0 && !faults.hasChildNodes()) faults.append(html("b", {}, words.unreadGames));
    faults.append(...page.faults.map((fault) => html("p", {}, fault)));
    more.hidden = !page.hasMore;
  }
  add(first);
  return [faults, rows, more];
}

function pasteForm() {
  const text = html("textarea", {
    "aria-label": words.pasteHere,
    placeholder: words.pasteHere,
    required: true,
    spellcheck: "false",
  });
  const chooser = html("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) upload(chooser.files[0]);
    // Or the same file, once mended, would be no change.
    chooser.value = "";
  });
  const choose = button({}, () => chooser.click(), words.chooseFile);
  const form = html(
    "form",
    { class: "card paste" },
    html("h2", {}, words.anyGame),
    text,
    buttonRow(chooser, choose, html("button", { class: "primary" }, words.reviewGame)),
    html("p", { class: "muted" }, words.uploadLimit(UPLOAD_MEGABYTES)),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    upload(new Blob([text.value]));
  });
  return form;
}

/** @param {{ file: Blob, first: Listing }} source */
function uploadedCard({ file, first }) {
  const close = iconButton("close", words.close, () => {
    uploaded = null;
    goTo("games");
  });
  const heading = html("div", { class: "heading" }, html("h2", {}, words.chooseGame), close);
  return html(
    "section",
    { class: "card" },
    heading,
    ...list(first, (skip) => ask("read", { body: file, query: { skip } })),
  );
}

/** @param {AbortSignal} signal */
export function gamesScreen(signal) {
  const heading = html("div", { class: "heading" }, html("h2", {}, words.yourGames));
  const own = html("section", { class: "card" }, heading);
  /** @type {(skip: number) => Promise<Listing>} */
  const page = (skip) => ask("games", { query: { skip }, signal });
  persist(async () => {
    const first = await page(0);
    if (first.games.length + first.faults.length === 0)
      return own.append(html("p", { class: "invitation" }, words.noGames));
    heading.append(
      html(
        "a",
        { class: "button small", href: "api/games.pgn", download: "games.pgn" },
        icon("download"),
        words.downloadAll,
      ),
    );
    own.append(...list(first, page));
  }, signal);
  return html("div", { class: "library" }, pasteForm(), html("div", {}, uploaded && uploadedCard(uploaded), own));
}
