// The game in play.

/** @import { Arrow } from "./arrows.js" */
/** @import { Premove } from "./board.js" */
/** @import { Command, GameView, Step } from "./types.js" */
import { Board } from "./board.js";
import { awaitReply, latest, report, send, server } from "./connection.js";
import { button, enable, html, icon, toggle } from "./dom.js";
import { opposite } from "./geometry.js";
import { announceStep, MoveList, sceneAt, stepper } from "./moves.js";
import { Notice } from "./notice.js";
import { Seat } from "./seat.js";
import { openSetup } from "./setup.js";
import { soundChange } from "./sound.js";
import { Talk } from "./talk.js";
import { words } from "./words.js";

const TICK_MILLISECONDS = 100;

/** @param {AbortSignal} signal */
export function playScreen(signal) {
  /** @type {Step | null} a move that is shown before the server has confirmed it */
  let pending = null;
  /** @type {number | null} the earlier position that is being looked at */
  let lookingAt = null;
  /** @type {Premove | null} the move to make as soon as Ladya has made hers */
  let premove = null;
  /** @type {GameView | null} */
  let shown = null;
  let isAwaitingReply = false;

  const board = new Board(move, setPremove);
  const top = new Seat("top");
  const bottom = new Seat("bottom");
  const moves = new MoveList((ply) => look(() => ply));
  const steps = stepper((plies) => look((ply) => ply + plies), flip, signal);
  const talk = new Talk(act, signal);
  const opening = html("p", { class: "opening" });
  const invitation = html("p", { class: "invitation" }, words.invitation);
  const notice = new Notice(act, signal);
  const tutor = toggle(words.tutor, (on) => act({ do: "tutor", on }));
  const blindfold = toggle(words.blindfold, (on) => act({ do: "blindfold", on }));
  const sound = toggle(words.sound, (on) => act({ do: "sound", on }));
  const takeBack = button({}, takeMoveBack, icon("undo"), words.takeBack);
  const hint = button({}, () => act({ do: "hint" }), icon("hint"), words.hint);
  const draw = button({}, () => act({ do: "offerDraw" }), icon("draw"), words.draw);
  const resign = button({}, () => notice.ask("resign"), icon("flag"), words.resign);
  const newGame = () => latest.game && openSetup(latest.game);
  const panel = html(
    "div",
    { class: "card panel" },
    html("div", { class: "heading" }, opening, button({ class: "small" }, newGame, icon("plus"), words.newGame)),
    steps.element,
    invitation,
    moves.element,
    talk.transcript,
    notice.element,
    talk.remark,
    html("div", { class: "actions" }, takeBack, hint, draw, resign),
    talk.element,
    html("div", { class: "switches" }, tutor.element, blindfold.element, sound.element),
  );

  /** @param {Command} command */
  function act(command) {
    if (command.do !== "move") notice.ask(null);
    return send(command).catch(report);
  }

  function takeMoveBack() {
    if (latest.game?.ending) notice.ask("eraseResult");
    else act({ do: "takeBack", erasesResult: false });
  }

  /** @param {Premove | null} wanted */
  function setPremove(wanted) {
    premove = wanted;
    render();
  }

  /** @param {Step} step */
  async function move(step) {
    pending = step;
    render();
    await act({ do: "move", uci: step.uci, ply: latest.game?.line.steps.length ?? 0 });
    pending = null;
    render();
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

  function render() {
    const game = latest.game;
    if (!game) return;
    const all = pending ? [...game.line.steps, pending] : game.line.steps;
    const ply = lookingAt ?? all.length;
    const isLive = lookingAt === null && !pending;
    const scene = sceneAt({ start: game.line.start, steps: all }, ply);
    const arrows = isLive ? arrowsOf(game) : [];
    const choices = isLive ? { legal: game.legal, premoves: game.premoves, premove } : {};
    board.show({ ...scene, ...choices, arrows, isBlindfold: game.blindfold });
    top.show(game, opposite(board.side), scene.diagram);
    bottom.show(game, board.side, scene.diagram);
    tick();
    opening.textContent = opening.title = game.opening ?? (all.length > 0 ? "" : words.startingPosition);
    invitation.hidden = all.length > 0 || game.blindfold || game.ending !== null || game.drill !== null;
    moves.element.hidden = game.blindfold || !invitation.hidden;
    notice.show(game);
    talk.show(game);
    moves.show(all, ply);
    steps.show(ply > 0, ply < all.length);
    enable(takeBack, game.canTakeBack);
    enable(hint, game.legal.length > 0);
    enable(draw, game.legal.length > 0);
    enable(resign, !game.ending);
    tutor.input.checked = game.tutor;
    blindfold.input.checked = game.blindfold;
    sound.input.checked = game.sound;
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
    const before = shown;
    shown = game;
    const answer = before && premove && premoveAfterReply(premove, before, game);
    if (!before || movesOf(game.line) !== movesOf(before.line)) {
      pending = null;
      lookingAt = null;
      premove = null;
    }
    if (!game.awaitsReply) premove = null;
    if (before?.player !== game.player) board.side = game.player;
    if (before && before.id !== game.id) {
      scrollTo(0, 0);
      panel.scrollTo(0, 0);
    }
    if (before) soundChange(before, game);
    if (answer) move(answer);
    else render();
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

/** @param {{ fen: string, steps: Step[] }} line */
function movesOf({ fen, steps }) {
  return `${fen} ${steps.map((step) => step.uci)}`;
}

/**
 * The premove, if Ladya has just answered and it is legal now. A pawn becomes a queen.
 * @param {Premove} premove
 * @param {GameView} before
 * @param {GameView} now
 */
function premoveAfterReply({ from, to }, before, now) {
  const isAnswered = movesOf({ ...now.line, steps: now.line.steps.slice(0, -1) }) === movesOf(before.line);
  const fits = (/** @type {Step} */ step) => step.from === from && step.targets.includes(to);
  return now.legal.find((step) => isAnswered && fits(step) && (step.promotion?.endsWith("Q") ?? true));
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
