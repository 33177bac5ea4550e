// A game with the coach's verdicts, and any line that the user tries beside it.

/** @import { Arrow } from "./arrows.js" */
/** @import { Report, Reviewed, ReviewEvent, Step } from "./types.js" */
import { ask, events } from "./api.js";
import { Board } from "./board.js";
import { persist, report as reportFailure } from "./connection.js";
import { announce, button, buttonRow, enable, fill, html, iconButton } from "./dom.js";
import { Explorer } from "./explorer.js";
import { players, saveGame } from "./games.js";
import { gameToReview, playOn } from "./go.js";
import { graph } from "./graph.js";
import { announceStep, GLYPHS, MoveList, sceneAt, stepper } from "./moves.js";
import { figures, lessons, sideQuestion } from "./summary.js";
import { lineButtons, markStep, Playback } from "./variation.js";
import { dayName, numbered, resultName, unbroken, words } from "./words.js";

/** @param {AbortSignal} signal */
export function reviewScreen(signal) {
  const wanted = gameToReview();
  const screen = html("div", { class: "screen review" });
  /** @type {ReturnType<typeof showGame> | undefined} */
  let view;
  if (wanted === null) {
    location.replace("#games");
    return screen;
  }
  persist(async () => {
    for await (const event of /** @type {AsyncGenerator<ReviewEvent>} */ (
      events("review", { ...wanted.request, signal })
    )) {
      if ("game" in event) view ??= showGame(screen, event.game, wanted.ply, signal);
      else if ("progress" in event) view?.showProgress(event.progress);
      else view?.showReport(event.report);
    }
  }, signal);
  return screen;
}

/**
 * @param {HTMLElement} screen
 * @param {Reviewed} game
 * @param {number} firstPly
 * @param {AbortSignal} signal
 */
function showGame(screen, game, firstPly, signal) {
  const { listed, line } = game;
  /** And not a mere position. */
  const isGame = line.steps.length > 0;
  /** @type {Report | null} */
  let report = null;
  /** The move of the game that the note is about. */
  let gamePly = 0;
  /** The game's moves, or some of them and then others. */
  let path = line.steps;
  let ply = 0;
  /** What the path is called, where it is not the game. */
  let pathTitle = "";
  /** @type {Step[]} */
  let legal = [];

  const playback = new Playback(signal);
  const board = new Board((step) => branch([step]));
  const moves = new MoveList(go);
  const steps = stepper(stepBy, flip, signal);
  const explorer = new Explorer((next) => branch(next, exploredPly()), signal);
  const progress = html("progress", { "aria-label": words.reviewing, value: 0 });
  const chart = html("div", { class: "chart" }, html("p", { class: "muted" }, words.reviewing), progress);
  const heading = html("div", { class: "title" });
  const remarks = html("div", { class: "remarks" });
  /** The user's own moves. */
  const trial = html("div", { class: "trial" });
  const note = html("div", { class: "note" }, heading, remarks, trial);
  const back = button({}, () => go(gamePly), words.backToGame);
  const playFromHere = button(
    {},
    () =>
      playOn(
        lineTo(ply),
        listed.player ?? sceneAt({ ...line, steps: path }, ply).diagram.turn,
        explorer.rating,
        listed.rival,
      ),
    words.playFromHere,
  );
  const details = [
    isGame && (listed.result === "*" ? words.unfinished : resultName(listed.result)),
    listed.date && dayName(listed.date),
    listed.opening,
  ];
  const save = iconButton("download", words.download, () => report && saveGame(listed, report));
  enable(save, false);
  const summary = html(
    "section",
    { class: "card summary" },
    html("div", { class: "title" }, html("h2", {}, ...(isGame ? players(listed) : [words.position])), save),
    html("p", { class: "muted" }, details.filter(Boolean).join(" · ")),
    sideQuestion(game),
  );
  const panel = html(
    "div",
    { class: "card panel" },
    steps.element,
    note,
    moves.element,
    explorer.element,
    buttonRow(back, playFromHere),
  );

  /** The rating to play at comes with the review. */
  function offerPlay() {
    enable(playFromHere, legal.length > 0 && (report !== null || !isGame));
  }

  /** @param {number} plies */
  function lineTo(plies) {
    return { fen: line.fen, moves: path.slice(0, plies).map((step) => step.uci) };
  }

  /** The verdict on the move that has just been made on the board, if that is the game's. */
  function shownVerdict() {
    return path === line.steps ? report?.verdicts[ply - 1] : undefined;
  }

  /** At a marked move, what matters is what else could have been played. */
  function exploredPly() {
    return shownVerdict()?.judgement ? ply - 1 : ply;
  }

  function explore() {
    const step = exploredPly() < ply && path[ply - 1];
    const about = step ? [words.insteadOf(numbered(step)), shownVerdict()?.odds].filter(Boolean).join(" ") : "";
    explorer.show(lineTo(exploredPly()), about);
  }

  /** @param {number} wanted */
  function go(wanted) {
    playback.stop();
    gamePly = Math.min(Math.max(wanted, 0), line.steps.length);
    fill(trial);
    show(line.steps, gamePly);
    showNote();
    if (report?.verdicts[gamePly - 1]) announce(`${heading.textContent}${report.verdicts[gamePly - 1]?.reason}`);
  }

  /** @param {number} plies */
  function stepBy(plies) {
    const wanted = Math.min(Math.max(ply + plies, 0), path.length);
    playback.stop();
    if (path[wanted - 1] === line.steps[wanted - 1] && (path === line.steps || plies < 0)) go(wanted);
    else show(path, wanted);
  }

  /**
   * @param {Step[]} next
   * @param {number} from the ply of the path that they go on from
   */
  function branch(next, from = ply) {
    playback.stop();
    if (path === line.steps && next[0]?.uci === path[from]?.uci) return go(from + 1);
    const whole = [...path.slice(0, from), ...next];
    const parting = whole.findIndex((step, index) => step !== line.steps[index]);
    fill(trial, variation(words.variation, parting, whole.slice(parting)));
    pathTitle = words.variation;
    show(whole, from + 1);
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
    if (report) explore();
    ask("legal", { body: lineTo(ply), signal })
      .then((found) => {
        if (path !== newPath || ply !== newPly) return;
        legal = found;
        draw();
      })
      .catch(reportFailure);
  }

  function draw() {
    const isInGame = path === line.steps;
    const better = shownVerdict()?.better[0];
    /** @type {Arrow[]} */
    const arrows = better ? [{ step: better, kind: "good" }] : [];
    board.show({ ...sceneAt({ ...line, steps: path }, ply), legal, arrows });
    moves.show(
      line.steps,
      gamePly,
      report?.verdicts.map((verdict) => verdict?.judgement),
    );
    drawHeading();
    markStep(panel, path[ply - 1]);
    steps.show(ply > 0, ply < path.length);
    back.hidden = isInGame;
    offerPlay();
    if (report && isGame) fill(chart, graph(report, board.side, gamePly, go));
  }

  /**
   * @param {string} title
   * @param {number} from the ply at which the line leaves the game
   * @param {Step[]} others
   */
  function variation(title, from, others) {
    const whole = [...line.steps.slice(0, from), ...others];
    const play = (/** @type {number} */ first, /** @type {number} */ last) => {
      pathTitle = title;
      playback.play(from + first, from + last, (plies) => show(whole, plies));
    };
    return lineButtons(
      title,
      others,
      (plies) => play(plies, plies),
      () => play(0, others.length),
    );
  }

  /** It names the move that is on the board, in the game or in a line. */
  function drawHeading() {
    const step = path[ply - 1];
    const judgement = shownVerdict()?.judgement;
    const name = step ? numbered(step) + (judgement ? GLYPHS[judgement] : "") : words.startingPosition;
    if (path !== line.steps)
      return fill(heading, html("h2", {}, step === line.steps[ply - 1] ? pathTitle : `${pathTitle}: ${name}`));
    fill(
      heading,
      html("h2", { class: judgement }, name, judgement && ` ${words.judgements[judgement]} `),
      html("span", { class: "evaluation" }, report?.scores[ply], " "),
    );
  }

  /** @param {number} wanted */
  function goToLesson(wanted) {
    go(wanted);
    board.comeIntoView();
  }

  function showNote() {
    const verdict = report?.verdicts[gamePly - 1];
    const comment = game.comments[gamePly - 1];
    fill(
      remarks,
      verdict?.reason && html("p", { class: "reason" }, unbroken(verdict.reason)),
      gamePly === 0 && html("p", { class: "muted" }, isGame ? words.stepThrough : words.tryIdea),
      verdict && variation(words.punishment, gamePly, verdict.punishment),
      verdict && variation(words.better, gamePly - 1, verdict.better),
      comment && html("blockquote", { dir: "auto" }, comment),
    );
    // The list has as much room as the note leaves it.
    draw();
  }

  board.side = listed.player ?? (isGame ? "white" : line.start.turn);
  explorer.element.hidden = true;
  fill(screen, board.element, isGame && chart, panel, summary);
  go(firstPly);
  return {
    /** @param {number} share */
    showProgress(share) {
      progress.value = share;
    },
    /** @param {Report} finished */
    showReport(finished) {
      report = finished;
      if (isGame) summary.append(figures(game, report), ...lessons(game, report, goToLesson));
      enable(save, true);
      explorer.rating = report[board.side]?.rating ?? explorer.rating;
      offerPlay();
      explorer.element.hidden = false;
      explore();
      showNote();
      announce(words.reviewed);
    },
  };
}
