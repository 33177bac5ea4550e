// One player's openings with one colour: the tree, where they go wrong, and a game against them from any point of it.

/** @import { Color, Imitated, ScoutingEvent, Step, Tree, Weakness } from "./types.js" */
import { ask, events } from "./api.js";
import { Board } from "./board.js";
import { portrait } from "./cast.js";
import { persist, report } from "./connection.js";
import { button, buttonRow, fill, html } from "./dom.js";
import { opposite } from "./geometry.js";
import { announceStep, GLYPHS, sceneAt, stepper } from "./moves.js";
import { openSetupAgainst } from "./setup.js";
import { OpeningTree, ROOT } from "./tree.js";
import { lineButtons, markStep, Playback } from "./variation.js";
import { isWhites, numbered, unbroken, words } from "./words.js";

const MOST_WEAKNESSES = 8;
/** @type {Color[]} */
const SIDES = ["white", "black"];

/**
 * @param {string} name
 * @param {string | undefined} color the player's; without it, their commoner one
 * @param {AbortSignal} signal
 */
export function scoutingScreen(name, color, signal) {
  const screen = html("div", { class: "screen scouting" });
  /** @type {ReturnType<typeof showTree> | undefined} */
  let view;
  const options = { body: {}, query: { name, ...(color && { color }) }, signal };
  persist(async () => {
    for await (const event of /** @type {AsyncGenerator<ScoutingEvent>} */ (events("scout", options))) {
      if ("tree" in event) view ??= showTree(screen, event.tree, signal);
      else if ("weakness" in event) view?.addWeakness(event.weakness);
      else view?.showProgress(event.progress);
    }
    view?.showProgress(1);
  }, signal);
  return screen;
}

/**
 * @param {HTMLElement} screen
 * @param {Tree} tree
 * @param {AbortSignal} signal
 */
function showTree(screen, { person, games, color, start, nodes }, signal) {
  let current = ROOT;
  /** @type {Map<number, Weakness>} by node */
  const weaknesses = new Map();
  /** @type {Map<Weakness, HTMLElement>} */
  const rows = new Map();

  const playback = new Playback(signal);
  const board = new Board((step) => go(tree.children(current).find((node) => nodes[node]?.step === step) ?? current));
  const tree = new OpeningTree(nodes, go);
  const steps = stepper(stepBy, () => board.flip(), signal);
  const note = html("div", { class: "note" });
  const progress = html("progress", { "aria-label": words.seekingWeaknesses, value: 0 });
  const list = html("div", { class: "weaknesses" });
  const tab = (/** @type {Color} */ side, /** @type {number} */ index) =>
    html(
      "a",
      { href: `#players/${encodeURIComponent(person.name)}/${side}`, "aria-current": side === color && "page" },
      `${words.withColor[side]} · ${games[index]}`,
    );
  const who = html(
    "section",
    { class: "card padded portrayal" },
    html(
      "div",
      { class: "person" },
      portrait("person"),
      html("h2", { dir: "auto" }, person.name),
      html("p", { class: "muted" }, `${words.personsRating(person)} · ${words.gameCount(person.games)}`),
    ),
    html("div", { class: "tabs" }, ...SIDES.map(tab)),
  );
  const summary = html("section", { class: "card summary" }, html("h2", {}, words.goesWrong), progress, list);
  const play = button({ class: "primary" }, () => challenge().catch(report), words.playThemFromHere);
  const panel = html("div", { class: "card panel" }, steps.element, note, tree.element, buttonRow(play));

  /** @param {number} node */
  function movesTo(node) {
    return tree.path(node).flatMap((each) => nodes[each]?.step ?? []);
  }

  async function challenge() {
    const line = { fen: start.fen, moves: movesTo(current).map(({ uci }) => uci) };
    /** @type {Imitated} */
    const imitated = await ask("imitate", { body: {}, query: { name: person.name }, signal });
    openSetupAgainst(imitated, opposite(color), line);
  }

  /** @param {number} plies */
  function stepBy(plies) {
    if (plies < 0) return go(tree.path(current).at(plies - 1) ?? ROOT);
    let node = current;
    for (let left = plies; left > 0 && tree.children(node).length > 0; left--) node = tree.children(node)[0] ?? node;
    go(node);
  }

  /**
   * @param {number} node
   * @param {number | undefined} slip the weak move to point out among those that follow it
   */
  function go(node, slip = tree.children(node).find((child) => weaknesses.has(child))) {
    playback.stop();
    current = node;
    const line = movesTo(node);
    const next = tree.children(node);
    const mistake = slip === undefined ? undefined : nodes[slip]?.step;
    const answer = mistake ? undefined : weaknesses.get(node)?.verdict.punishment[0];
    board.show({
      ...sceneAt({ ...start, steps: line }, line.length),
      legal: next.flatMap((child) => nodes[child]?.step ?? []),
      arrows: answer ? [{ step: answer, kind: "good" }] : mistake ? [{ step: mistake, kind: "bad" }] : [],
    });
    steps.show(node !== ROOT, next.length > 0);
    showNote(slip ?? node);
    tree.select(node);
    announceStep(line.at(-1));
  }

  /** @param {number} node */
  function markedMove(node) {
    const step = nodes[node]?.step;
    const judgement = weaknesses.get(node)?.verdict.judgement;
    return step && judgement && html("b", { class: judgement }, numbered(step) + GLYPHS[judgement]);
  }

  /** @param {number} node */
  function showNote(node) {
    const weakness = weaknesses.get(node);
    if (!weakness) return fill(note, html("p", { class: "muted" }, words.treeAbout));
    const { reason, punishment } = weakness.verdict;
    /** @type {Step[]} */
    const whole = [...movesTo(node), ...punishment];
    const from = whole.length - punishment.length;
    const show = (/** @type {number} */ first, /** @type {number} */ last) =>
      playback.play(from + first, from + last, (plies) => {
        board.show(sceneAt({ ...start, steps: whole }, plies));
        markStep(note, whole[plies - 1]);
      });
    fill(
      note,
      html(
        "div",
        { class: "title" },
        html("h2", {}, markedMove(node)),
        html("span", { class: "muted" }, words.playedIn(nodes[node]?.games ?? 0, weakness.occasions)),
      ),
      html("p", { class: "reason" }, unbroken(reason)),
      lineButtons(
        words.punishment,
        punishment,
        (plies) => show(plies, plies),
        () => show(0, punishment.length),
      ),
    );
  }

  /** @param {Weakness} weakness */
  function row({ nodes: [node = ROOT], occasions }) {
    const before = nodes[node]?.parent ?? ROOT;
    const open = () => {
      go(before, node);
      board.comeIntoView();
    };
    const way = movesTo(before).map((step) => (isWhites(step) ? numbered(step) : step.san));
    return button(
      {},
      open,
      markedMove(node),
      html("span", {}, words.playedIn(nodes[node]?.games ?? 0, occasions)),
      html("span", { class: "muted way" }, way.join(" ")),
    );
  }

  board.side = opposite(color);
  fill(screen, who, board.element, panel, summary);
  go(ROOT);
  return {
    /** @param {Weakness} weakness */
    addWeakness(weakness) {
      const { judgement } = weakness.verdict;
      // The search is begun again when the server comes back.
      if (!judgement || weakness.nodes.some((node) => weaknesses.has(node))) return;
      for (const node of weakness.nodes) {
        weaknesses.set(node, weakness);
        tree.mark(node, judgement);
      }
      const next = [...rows]
        .filter(([known]) => known.cost < weakness.cost)
        .sort(([one], [other]) => other.cost - one.cost)[0];
      rows.set(weakness, list.insertBefore(row(weakness), next?.[1] ?? null));
      for (const [index, each] of [...list.children].entries())
        each.toggleAttribute("hidden", index >= MOST_WEAKNESSES);
    },
    /** @param {number} share */
    showProgress(share) {
      progress.value = share;
      progress.hidden = share === 1;
      if (share === 1 && rows.size === 0)
        progress.replaceWith(
          html("p", { class: "muted" }, nodes.length > 0 ? words.noWeakness : words.noGamesWithColor),
        );
    },
  };
}
