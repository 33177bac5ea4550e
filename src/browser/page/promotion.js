/** @import { Step } from "./types.js" */
import { button, figure, html } from "./dom.js";
import { pieceName, words } from "./words.js";

const ORDER = "QRBN";

/**
 * Asks which piece a pawn becomes. Escape, or a click beside the pieces, gives `undefined`.
 * @param {HTMLElement} board
 * @param {Step[]} steps
 * @returns {Promise<Step | undefined>}
 */
export function askPromotion(board, steps) {
  const rank = (/** @type {Step} */ step) => ORDER.indexOf(step.promotion?.charAt(1) ?? "");
  const choices = steps
    .toSorted((one, other) => rank(one) - rank(other))
    .map(({ uci, promotion, piece }) =>
      button({ "aria-label": pieceName(promotion ?? piece) }, () => dialog.close(uci), figure(promotion ?? piece)),
    );
  const dialog = html("dialog", { class: "promotion", "aria-label": words.promoteTo }, ...choices);
  const { left, top, width } = board.getBoundingClientRect();
  dialog.style.left = `${left + width / 2}px`;
  dialog.style.top = `${top + width / 2}px`;
  dialog.style.setProperty("--square", `${width / 8}px`);
  // Not `click`: the tap that moved the pawn may end in one.
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(steps.find((step) => step.uci === dialog.returnValue));
    });
  });
}
