// The game in play.

/** @import { Arrow } from "./arrows.js" */
/** @import { Color, Command, GameView, Step } from "./types.js" */
import { Board } from "./board.js";
import { awaitReply, latest, report, send, server } from "./connection.js";
import { button, buttonRow, download, enable, fill, html, icon, toggle } from "./dom.js";
import { opposite } from "./geometry.js";
import { goToReview } from "./go.js";
import { announceStep, MoveList, sceneAt, stepper } from "./moves.js";
import { Seat } from "./seat.js";
import { openSetup } from "./setup.js";
import { Talk } from "./talk.js";
import { resultName, unbroken, words } from "./words.js";

const TICK_MILLISECONDS = 100;

/** @param {AbortSignal} signal */
export function playScreen(signal) {
  /** @type {Step | null} a move that is shown before the server has confirmed it */
  let pending = null;
  /** @type {number | null} the earlier position that is being looked at */
  let lookingAt = null;
  /** @type {Color | null} */
  let player = null;
  /** @type {string[]} what was said while Ladya was thinking */
  const unsent = [];
  let shownMoves = "";
  let isAwaitingReply = false;
  let isResigning = false;

  const board = new Board(move);
  const top = new Seat("top");
  const bottom = new Seat("bottom");
  const moves = new MoveList((ply) => look(() => ply));
  const steps = stepper((plies) => look((ply) => ply + plies), flip, signal);
  const talk = new Talk(say, signal);
  const opening = html("p", { class: "opening" });
  const invitation = html("p", { class: "invitation" }, words.invitation);
  const notice = html("div", { class: "notice" });
  const tutor = toggle(words.tutor, (on) => act({ do: "tutor", on }));
  const blindfold = toggle(words.blindfold, (on) => act({ do: "blindfold", on }));
  const takeBack = button({}, () => act({ do: "takeBack" }), icon("undo"), words.takeBack);
  const hint = button({}, () => act({ do: "hint" }), icon("hint"), words.hint);
  const draw = button({}, () => act({ do: "offerDraw" }), icon("draw"), words.draw);
  const resign = button({}, () => askToResign(true), icon("flag"), words.resign);
  const newGame = () => latest.game && openSetup(latest.game);
  const panel = html(
    "div",
    { class: "card panel" },
    html("div", { class: "heading" }, opening, button({ class: "small" }, newGame, icon("plus"), words.newGame)),
    steps.element,
    invitation,
    moves.element,
    talk.transcript,
    notice,
    talk.remark,
    html("div", { class: "actions" }, takeBack, hint, draw, resign),
    talk.element,
    html("div", { class: "switches" }, tutor.element, blindfold.element),
  );

  /** @param {Command} command */
  function act(command) {
    isResigning = false;
    return send(command).catch(report);
  }

  /** @param {Step} step */
  async function move(step) {
    pending = step;
    render();
    await act({ do: "move", uci: step.uci, ply: latest.game?.line.steps.length ?? 0 });
    pending = null;
    render();
  }

  /** @param {string} phrase */
  function say(phrase) {
    if (latest.game?.awaitsReply) unsent.push(phrase);
    else act({ do: "say", words: phrase });
  }

  /** @param {(ply: number) => number} choose */
  function look(choose) {
    const all = latest.game?.line.steps ?? [];
    const ply = Math.min(Math.max(choose(lookingAt ?? all.length), 0), all.length);
    lookingAt = ply < all.length ? ply : null;
    announceStep(all[ply - 1]);
    render();
  }

  function flip() {
    board.flip();
    render();
  }

  /** @param {boolean} isAsking */
  function askToResign(isAsking) {
    isResigning = isAsking;
    render();
    (isAsking ? notice.querySelector("button") : resign)?.focus();
  }

  /**
   * @param {GameView} game
   * @returns {HTMLElement[]}
   */
  function noticeParts({ ending, warning, pgn }) {
    const primary = { class: "primary" };
    if (ending) {
      const review = button(primary, () => goToReview(pgn), words.reviewGame);
      const result = html("h2", { class: "result" }, resultName(ending.result));
      return [result, html("p", {}, ending.text), buttonRow(review, button({}, newGame, words.newGame))];
    }
    if (isResigning) {
      const yes = button(primary, () => act({ do: "resign" }), words.resign);
      const no = button({}, () => askToResign(false), words.cancel);
      return [html("h2", {}, words.reallyResign), buttonRow(yes, no)];
    }
    if (!warning) return [];
    const retry = button(primary, () => act({ do: "takeBack" }), words.tryAnother);
    const keep = button({}, () => act({ do: "keepMove" }), words.keepMove);
    return [
      html("h2", { class: "blunder" }, words.tutorStops),
      html("p", {}, unbroken(warning.reason)),
      buttonRow(retry, keep),
    ];
  }

  /** @param {GameView} game */
  function showNotice(game) {
    const save = button({ class: "small" }, () => download("ladya.pgn", game.pgn), words.download);
    const unsaved = game.unsaved && html("p", { class: "fault" }, `${words.unsaved} ${game.unsaved} `, save);
    const next = html("div", {}, ...noticeParts(game), unsaved);
    // Buttons that stay keep the keyboard's focus.
    if (next.textContent !== notice.textContent || game.unsaved) fill(notice, ...next.children);
  }

  function render() {
    const game = latest.game;
    if (!game) return;
    const all = pending ? [...game.line.steps, pending] : game.line.steps;
    const ply = lookingAt ?? all.length;
    const isLive = lookingAt === null && !pending;
    const scene = sceneAt({ start: game.line.start, steps: all }, ply);
    const arrows = isLive ? arrowsOf(game) : [];
    board.show({ ...scene, legal: isLive ? game.legal : [], arrows, isBlindfold: game.blindfold });
    top.show(game, opposite(board.side), scene.diagram);
    bottom.show(game, board.side, scene.diagram);
    tick();
    opening.textContent = opening.title = game.opening ?? (all.length > 0 ? "" : words.startingPosition);
    invitation.hidden = all.length > 0 || game.blindfold || game.ending !== null;
    moves.element.hidden = game.blindfold || !invitation.hidden;
    showNotice(game);
    talk.show(game);
    moves.show(all, ply);
    steps.show(ply > 0, ply < all.length);
    enable(takeBack, game.canTakeBack);
    enable(hint, game.legal.length > 0);
    enable(draw, game.legal.length > 0);
    enable(resign, !game.ending);
    tutor.input.checked = game.tutor;
    blindfold.input.checked = game.blindfold;
  }

  function tick() {
    if (!latest.game) return;
    const age = performance.now() - latest.receivedAt;
    top.showClock(latest.game, opposite(board.side), age);
    bottom.showClock(latest.game, board.side, age);
  }

  function onGame() {
    const game = latest.game;
    if (!game) return;
    const played = `${game.line.fen} ${game.line.steps.map((step) => step.uci)}`;
    if (played !== shownMoves) {
      pending = null;
      lookingAt = null;
      isResigning = false;
    }
    shownMoves = played;
    if (player !== game.player) board.side = game.player;
    player = game.player;
    render();
    const phrase = game.awaitsReply ? undefined : unsent.shift();
    if (phrase) say(phrase);
    if (game.awaitsReply && !isAwaitingReply) fetchReply();
  }

  async function fetchReply() {
    isAwaitingReply = true;
    try {
      while (latest.game?.awaitsReply) await awaitReply(signal);
    } catch (error) {
      report(error);
    }
    isAwaitingReply = false;
  }

  const ticker = setInterval(tick, TICK_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  server.addEventListener("game", onGame, { signal });
  // The list of moves can be scrolled only once it is in the page.
  queueMicrotask(onGame);
  return html("div", { class: "screen play" }, top.element, board.element, bottom.element, panel);
}

/**
 * @param {GameView} game
 * @returns {Arrow[]}
 */
function arrowsOf({ hint, warning }) {
  const threat = warning?.punishment[0];
  if (threat) return [{ step: threat, kind: "bad" }];
  return hint ? [{ step: hint, kind: "good" }] : [];
}
