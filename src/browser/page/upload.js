// Files and pasted text on their way into the library.

/** @import { Uploaded } from "./types.js" */
import { ask, Refusal } from "./api.js";
import { reviewLibrary } from "./background.js";
import { complain, dismissComplaint, report } from "./connection.js";
import { announce, button, buttonRow, fill, html, iconButton } from "./dom.js";
import { goTo, goToReview, reviewAddress } from "./go.js";
import { words } from "./words.js";

/** The server has the same limit. */
const UPLOAD_MEGABYTES = 64;
/** A larger file takes long enough for its progress to be shown. */
const SLOW_BYTES = 1 << 20;

/** What came of the last upload. It outlives the screen that shows it. */
export const receipt = html("div", { class: "card padded receipt" });

/** @param {Blob} file */
export function requireSize(file) {
  if (file.size > UPLOAD_MEGABYTES << 20) throw new Refusal(words.tooLarge(UPLOAD_MEGABYTES), 413);
}

/**
 * Sends the files in turn, and sums up what came of them. One that is refused does not stop the others.
 * @param {Blob[]} files
 * @param {boolean} foreign whether the games are someone else's
 */
export async function send(files, foreign) {
  /** @type {Uploaded} */
  const all = { added: [], known: [], position: null, unread: 0, faults: [], repairs: [] };
  for (const file of files) {
    const named = (/** @type {string} */ text) => (file instanceof File ? `${file.name}: ${text}` : text);
    try {
      requireSize(file);
      /** @type {Uploaded} */
      const one = await ask("upload", { body: file, query: { foreign } });
      all.added = all.added.concat(one.added);
      all.known = all.known.concat(one.known);
      all.position ??= one.position;
      all.unread += one.unread;
      all.faults.push(...one.faults.map(named));
      all.repairs.push(...one.repairs.map(named));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      all.faults.push(named(error.message));
    }
  }
  return all;
}

/**
 * A single game or position opens at once.
 * @param {Blob[]} files
 */
export async function upload(files) {
  dismissComplaint();
  fill(receipt, html("p", { class: "muted" }, words.adding), html("progress", { "aria-label": words.adding }));
  if (files.some(({ size }) => size > SLOW_BYTES)) goTo("games");
  const uploaded = await send(files, false).catch(report);
  fill(receipt);
  if (!uploaded) return;
  const [first, second] = [...uploaded.added, ...uploaded.known];
  if (!first && uploaded.position) return goToReview(uploaded.position);
  // The screen stays as it is, so that pasted text can be mended.
  if (!first) return complain(`${words.unreadGame} ${uploaded.faults[0]}`);
  reviewLibrary();
  if (!second && uploaded.faults.length + uploaded.repairs.length === 0) return goTo(reviewAddress(first).slice(1));
  showReceipt(uploaded);
  goTo("games");
}

/**
 * @param {string} heading
 * @param {string[]} faults
 * @param {string} kind
 */
export function faultList(heading, faults, kind = "fault") {
  const lines = faults.map((fault) => html("p", {}, fault));
  return faults.length > 0 && html("div", { class: kind }, html("b", {}, heading), ...lines);
}

/** @param {Uploaded} uploaded */
export function uploadFaults({ unread, faults, repairs }) {
  return [
    faultList(unread > 0 ? words.unreadGames(unread) : words.unreadGame, faults),
    faultList(words.mended, repairs, "muted"),
  ];
}

/** @param {Uploaded} uploaded */
function showReceipt(uploaded) {
  const { added, known } = uploaded;
  const news = [words.added(added.length), known.length > 0 && words.alreadyThere(known.length)]
    .filter(Boolean)
    .join(" ");
  const undo = () =>
    ask("remove", { body: added }).then(() => {
      fill(receipt);
      goTo("games");
    }, report);
  const line = html(
    "div",
    { class: "title" },
    html("p", {}, news),
    added.length > 0 && button({ class: "small" }, undo, words.undo),
    iconButton("close", words.close, () => fill(receipt)),
  );
  fill(receipt, line, ...uploadFaults(uploaded));
  announce(news);
}

/** @param {(files: File[]) => void} take */
export function fileChooser(take, multiple = true) {
  const chooser = html("input", { type: "file", multiple, hidden: true });
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) take([...chooser.files]);
    // Or the same file, once mended, would be no change.
    chooser.value = "";
  });
  return [chooser, button({}, () => chooser.click(), multiple ? words.chooseFiles : words.chooseFile)];
}

export function pasteForm() {
  const text = html("textarea", {
    "aria-label": words.pasteHere,
    placeholder: words.pasteHere,
    required: true,
    spellcheck: "false",
  });
  const form = html(
    "form",
    { class: "card padded paste" },
    html("h2", {}, words.addGames),
    text,
    buttonRow(...fileChooser(upload), html("button", { class: "primary" }, words.add)),
    html("p", { class: "muted" }, words.uploadLimit(UPLOAD_MEGABYTES)),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    upload([new Blob([text.value])]);
  });
  return form;
}
