// A player's openings as a tree that unfolds. Moves that had no alternative share a row.

/** @import { Judgement, TreeNode } from "./types.js" */
import { button, html, icon } from "./dom.js";
import { GLYPHS } from "./moves.js";
import { isWhites, numbered, words } from "./words.js";

/** The parent of the first moves. */
export const ROOT = -1;
/** A folded row shows no more moves. */
const FOLDED_PLIES = 4;

export class OpeningTree {
  element = html("div", { class: "tree", role: "group", "aria-label": words.repertoire, tabindex: 0 });
  #nodes;
  #go;
  /** @type {Map<number, number[]>} the commonest first */
  #children = new Map();
  /** @type {Map<number, HTMLElement>} those of the rows that have been made */
  #buttons = new Map();
  /** @type {Map<number, () => void>} shows what follows a node, where that is folded away */
  #unfold = new Map();
  /** @type {Map<number, Judgement>} */
  #marks = new Map();

  /**
   * @param {TreeNode[]} nodes
   * @param {(node: number) => void} go
   */
  constructor(nodes, go) {
    this.#nodes = nodes;
    this.#go = go;
    for (const [index, { parent }] of nodes.entries())
      this.#children.set(parent ?? ROOT, [...this.children(parent ?? ROOT), index]);
    this.element.append(this.#list(ROOT));
    for (
      let node = this.children(ROOT)[0];
      node !== undefined && this.#games(node) > 1;
      node = this.children(node)[0]
    ) {
      this.#unfold.get(node)?.();
    }
  }

  /** @param {number} node */
  children(node) {
    return this.#children.get(node) ?? [];
  }

  /**
   * The nodes from the first move to this one.
   * @param {number} node
   * @returns {number[]}
   */
  path(node) {
    return node === ROOT ? [] : [...this.path(this.#nodes[node]?.parent ?? ROOT), node];
  }

  /**
   * @param {number} node
   * @param {Judgement} judgement
   */
  mark(node, judgement) {
    this.#marks.set(node, judgement);
    this.#label(node);
  }

  /** @param {number} node */
  select(node) {
    for (const earlier of this.path(node)) this.#unfold.get(earlier)?.();
    for (const [each, move] of this.#buttons) move.ariaCurrent = each === node ? "step" : null;
    // `scrollIntoView` would move the whole page on a phone.
    const top = (this.#buttons.get(node)?.offsetTop ?? 0) - this.element.scrollTop;
    if (top < 0 || top > this.element.clientHeight - 30) this.element.scrollTop += top - this.element.clientHeight / 2;
  }

  /** @param {number} node */
  #games(node) {
    return this.#nodes[node]?.games ?? 0;
  }

  /** @param {number} node */
  #label(node) {
    const move = this.#buttons.get(node);
    const step = this.#nodes[node]?.step;
    const judgement = this.#marks.get(node);
    if (!move || !step) return;
    move.textContent =
      (isWhites(step) || move.dataset.first ? numbered(step) : step.san) + (judgement ? GLYPHS[judgement] : "");
    move.className = judgement ?? "";
  }

  /** @param {number} parent */
  #list(parent) {
    return html("ul", {}, ...this.children(parent).map((node) => this.#row(node)));
  }

  /**
   * This node and those that followed it in all its games.
   * @param {number} node
   * @returns {number[]}
   */
  #chain(node) {
    const [only, other] = this.children(node);
    const goesOn = only !== undefined && other === undefined && this.#games(only) === this.#games(node);
    return goesOn ? [node, ...this.#chain(only)] : [node];
  }

  /** @param {number} first */
  #row(first) {
    const chain = this.#chain(first);
    const last = chain.at(-1) ?? first;
    const moves = chain.map((node) => {
      const move = button({ "data-first": node === first && "true" }, () => this.#go(node));
      this.#buttons.set(node, move);
      this.#label(node);
      return move;
    });
    const fold = button(
      { class: "quiet", "aria-label": words.continuations },
      () => setOpen(fold.ariaExpanded !== "true"),
      icon("forward"),
    );
    const hasMore = this.children(last).length > 0 || chain.length > FOLDED_PLIES;
    const branch = html(
      "div",
      { class: "branch" },
      hasMore ? fold : html("span"),
      html("div", {}, ...moves),
      ...figures(this.#nodes[first]),
    );
    const item = html("li", {}, branch);
    /** @type {HTMLElement | undefined} */
    let list;
    const setOpen = (/** @type {boolean} */ isOpen) => {
      if (isOpen) list ??= item.appendChild(this.#list(last));
      for (const part of [list, ...moves.slice(FOLDED_PLIES)]) part?.toggleAttribute("hidden", !isOpen);
      fold.ariaExpanded = String(isOpen);
    };
    for (const node of [...chain.slice(FOLDED_PLIES - 1), last]) this.#unfold.set(node, () => setOpen(true));
    setOpen(false);
    return item;
  }
}

/** @param {TreeNode | undefined} node */
function figures(node) {
  if (!node) return [];
  const { games, won, drawn, lost } = node;
  const label = words.results(won, drawn, lost);
  const parts = Object.entries({ won, drawn, lost }).map(([kind, count]) => {
    const part = html("span", { class: kind }, String(count));
    part.style.flexGrow = String(count);
    return count > 0 && part;
  });
  return [
    html("b", { title: words.gameCount(games) }, String(games)),
    html("span", { class: "results", role: "img", "aria-label": label, title: label }, ...parts),
  ];
}
