// A game with the coach's verdicts, and any line that the user tries beside it.

/** @import { Arrow } from "./arrows.js" */
/** @import { Report, Reviewed, ReviewEvent, Step } from "./types.js" */
import { ask, events } from "./api.js";
import { Board } from "./board.js";
import { persist, report as reportFailure } from "./connection.js";
import { announce, button, buttonRow, download, enable, fill, html, iconButton } from "./dom.js";
import { Explorer } from "./explorer.js";
import { players } from "./games.js";
import { gameToReview, playOn } from "./go.js";
import { graph } from "./graph.js";
import { announceStep, GLYPHS, MoveList, sceneAt, stepper } from "./moves.js";
import { figures, lessons } from "./summary.js";
import { lineButtons, markStep, Playback } from "./variation.js";
import { dayName, numbered, resultName, unbroken, words } from "./words.js";

/** @param {AbortSignal} signal */
export function reviewScreen(signal) {
  const pgn = gameToReview();
  const screen = html("div", { class: "screen review" });
  /** @type {ReturnType<typeof showGame> | undefined} */
  let view;
  if (pgn === null) {
    location.replace("#games");
    return screen;
  }
  persist(async () => {
    for await (const event of /** @type {AsyncGenerator<ReviewEvent>} */ (
      events("review", { body: new Blob([pgn]), signal })
    )) {
      if ("game" in event) view ??= showGame(screen, event.game, signal);
      else if ("progress" in event) view?.showProgress(event.progress);
      else view?.showReport(event.report);
    }
  }, signal);
  return screen;
}

/**
 * @param {HTMLElement} screen
 * @param {Reviewed} game
 * @param {AbortSignal} signal
 */
function showGame(screen, game, signal) {
  const { listed, line } = game;
  /** @type {Report | null} */
  let report = null;
  /** The move of the game that the note is about. */
  let gamePly = 0;
  /** The game's moves, or some of them and then others. */
  let path = line.steps;
  let ply = 0;
  /** @type {Step[]} */
  let legal = [];

  const playback = new Playback(signal);
  const board = new Board((step) => branch([step]));
  const moves = new MoveList(go);
  const steps = stepper(stepBy, flip, signal);
  const explorer = new Explorer(branch, signal);
  const progress = html("progress", { "aria-label": words.reviewing, value: 0 });
  const chart = html("div", { class: "chart" }, html("p", { class: "muted" }, words.reviewing), progress);
  const note = html("div", { class: "note" });
  /** The user's own moves. */
  const trial = html("div", { class: "trial" });
  const back = button({}, () => go(gamePly), words.backToGame);
  const playFromHere = button(
    {},
    () => playOn(shownLine(), sceneAt({ ...line, steps: path }, ply).diagram.turn, explorer.rating),
    words.playFromHere,
  );
  const details = [
    listed.result === "*" ? words.unfinished : resultName(listed.result),
    listed.date && dayName(listed.date),
    listed.opening,
  ];
  const save = iconButton("download", words.download, () => download("ladya.pgn", listed.pgn));
  const summary = html(
    "section",
    { class: "card summary" },
    html("div", { class: "title" }, html("h2", {}, ...players(listed)), save),
    html("p", { class: "muted" }, details.filter(Boolean).join(" · ")),
  );
  const panel = html(
    "div",
    { class: "card panel" },
    steps.element,
    note,
    trial,
    moves.element,
    explorer.element,
    buttonRow(back, playFromHere),
  );

  function shownLine() {
    return { fen: line.fen, moves: path.slice(0, ply).map((step) => step.uci) };
  }

  /** @param {number} wanted */
  function go(wanted) {
    playback.stop();
    gamePly = Math.min(Math.max(wanted, 0), line.steps.length);
    fill(trial);
    show(line.steps, gamePly);
    showNote();
    if (report?.verdicts[gamePly - 1]) announce(note.querySelector(".verdict")?.textContent ?? "");
  }

  /** @param {number} plies */
  function stepBy(plies) {
    const wanted = Math.min(Math.max(ply + plies, 0), path.length);
    playback.stop();
    if (path[wanted - 1] === line.steps[wanted - 1] && (path === line.steps || plies < 0)) go(wanted);
    else show(path, wanted);
  }

  /**
   * Goes on from the position on the board.
   * @param {Step[]} next
   */
  function branch(next) {
    playback.stop();
    if (path === line.steps && next[0]?.uci === path[ply]?.uci) return go(ply + 1);
    const whole = [...path.slice(0, ply), ...next];
    const parting = whole.findIndex((step, index) => step !== line.steps[index]);
    fill(trial, variation(words.variation, parting, whole.slice(parting)));
    show(whole, ply + 1);
  }

  function flip() {
    board.flip();
    draw();
  }

  /**
   * @param {Step[]} newPath
   * @param {number} newPly
   */
  function show(newPath, newPly) {
    path = newPath;
    ply = newPly;
    legal = [];
    draw();
    announceStep(path[ply - 1]);
    if (report) explorer.show(shownLine());
    ask("legal", { body: shownLine(), signal })
      .then((found) => {
        if (path !== newPath || ply !== newPly) return;
        legal = found;
        draw();
      })
      .catch(reportFailure);
  }

  function draw() {
    const isInGame = path === line.steps;
    const better = isInGame && report?.verdicts[ply - 1]?.better[0];
    /** @type {Arrow[]} */
    const arrows = better ? [{ step: better, kind: "good" }] : [];
    board.show({ ...sceneAt({ ...line, steps: path }, ply), legal, arrows });
    moves.show(
      line.steps,
      gamePly,
      report?.verdicts.map((verdict) => verdict?.judgement),
    );
    markStep(panel, path[ply - 1]);
    steps.show(ply > 0, ply < path.length);
    back.hidden = isInGame;
    enable(playFromHere, legal.length > 0);
    if (report) fill(chart, graph(report, board.side, gamePly, go));
  }

  /**
   * @param {string} title
   * @param {number} from the ply at which the line leaves the game
   * @param {Step[]} others
   */
  function variation(title, from, others) {
    const whole = [...line.steps.slice(0, from), ...others];
    const play = (/** @type {number} */ first, /** @type {number} */ last) =>
      playback.play(from + first, from + last, (plies) => show(whole, plies));
    return lineButtons(
      title,
      others,
      (plies) => play(plies, plies),
      () => play(0, others.length),
    );
  }

  function showNote() {
    const step = line.steps[gamePly - 1];
    const verdict = report?.verdicts[gamePly - 1];
    const judgement = verdict?.judgement;
    const comment = game.comments[gamePly - 1];
    const name = step ? numbered(step) + (judgement ? GLYPHS[judgement] : "") : words.startingPosition;
    const title = html("h2", { class: judgement }, name, judgement && ` ${words.judgements[judgement]} `);
    const heading = html(
      "div",
      { class: "title" },
      title,
      html("span", { class: "evaluation" }, report?.scores[gamePly], " "),
    );
    fill(
      note,
      html("div", { class: "verdict" }, heading, verdict?.reason && html("p", {}, unbroken(verdict.reason))),
      !step && html("p", { class: "muted" }, words.stepThrough),
      verdict && variation(words.punishment, gamePly, verdict.punishment),
      verdict && variation(words.better, gamePly - 1, verdict.better),
      comment && html("blockquote", { dir: "auto" }, comment),
    );
    // The list has as much room as the note leaves it.
    draw();
  }

  board.side = listed.player ?? "white";
  explorer.element.hidden = true;
  fill(screen, board.element, chart, panel, summary);
  go(0);
  return {
    /** @param {number} share */
    showProgress(share) {
      progress.value = share;
    },
    /** @param {Report} finished */
    showReport(finished) {
      report = finished;
      summary.append(figures(game, report), ...lessons(game, report, go));
      explorer.rating = report[board.side]?.rating ?? explorer.rating;
      explorer.element.hidden = false;
      explorer.show(shownLine());
      showNote();
      announce(words.reviewed);
    },
  };
}
