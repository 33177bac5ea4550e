// The lessons of the player's games, as puzzles.

/** @import { Child } from "./dom.js" */
/** @import { Agenda, Gathered, JudgedAttempt, PuzzleView, Step } from "./types.js" */
import { ask, events } from "./api.js";
import { Board } from "./board.js";
import { persist, report } from "./connection.js";
import { announce, button, buttonRow, fill, html, icon } from "./dom.js";
import { playOn } from "./go.js";
import { announceStep, sceneAt, stepByKeys } from "./moves.js";
import { lineButtons, markStep, Playback } from "./variation.js";
import { dayName, numbered, unbroken, words } from "./words.js";

/** @param {AbortSignal} signal */
export function retryScreen(signal) {
  /** @type {Agenda | null} */
  let agenda = null;
  /** @type {PuzzleView | undefined} */
  let current;
  let hasTried = false;
  let gamesLeft = 0;
  let hasOlder = false;
  /** @type {((plies: number) => void) | undefined} */
  let stepThroughLine;
  stepByKeys((plies) => stepThroughLine?.(plies), signal);

  const playback = new Playback(signal);
  const board = new Board((step) => current && attempt(current, step));
  const count = html("p", { class: "caption" });
  const gathering = html("p", { class: "muted" });
  const task = html("div", { class: "task" });
  const panel = html("div", { class: "card panel" }, html("div", { class: "heading" }, count), task, gathering);
  const screen = html("div");

  /** @param {Child[]} children */
  function tell(...children) {
    const hadFocus = task.contains(document.activeElement);
    fill(task, ...children);
    const parts = [...task.querySelectorAll(":scope > :is(h2, p)")];
    announce(parts.map((part) => part.textContent.replace(/\.$/, "")).join(". "));
    if (hadFocus) task.querySelector("button")?.focus();
  }

  function leaveLine() {
    playback.stop();
    stepThroughLine = undefined;
  }

  function showNext() {
    current = agenda?.next ?? undefined;
    hasTried = false;
    screen.className = current ? "screen retry" : "card empty";
    if (current) {
      count.textContent = words.puzzlesLeft(agenda?.due ?? 0);
      panel.append(gathering);
      fill(screen, board.element, panel);
      return pose(current);
    }
    const later = agenda?.nextDay && words.comingBack(agenda.later, dayName(agenda.nextDay));
    const play = html("a", { class: "button primary", href: "#play" }, words.playGame);
    const older = hasOlder && button({}, () => gather(true), words.olderLessons);
    const about = html("p", {}, later || words.retryAbout);
    const done = [icon("done"), html("h2", {}, words.allDone), about, buttonRow(play, older)];
    fill(screen, ...(gamesLeft > 0 ? [html("progress", { "aria-label": words.reviewing }), gathering] : done));
  }

  /** @param {PuzzleView} view */
  function pose(view) {
    const { puzzle, diagram, legal, played } = view;
    leaveLine();
    board.side = diagram.turn;
    board.show({ diagram, legal, arrows: [{ step: played, kind: "bad" }] });
    tell(
      html("h2", {}, words.findBetter[diagram.turn]),
      html("p", {}, words.youPlayed(numbered(played))),
      html("p", { class: "muted", dir: "auto" }, puzzle.source),
      buttonRow(
        button({}, () => attempt(view, null), words.showSolution),
        (agenda?.due ?? 0) > 1 && button({}, () => setAside("skip", view), words.skip),
        button({}, () => setAside("drop", view), words.drop),
      ),
    );
  }

  /**
   * @param {"skip" | "drop"} how
   * @param {PuzzleView} view
   */
  function setAside(how, { puzzle }) {
    ask(how, { body: puzzle, signal }).then(() => gather(), report);
  }

  /**
   * @param {PuzzleView} view
   * @param {string} title
   * @param {Step[]} steps
   * @param {number} unasked so many of them are played at once
   */
  function playLine({ diagram }, title, steps, unasked = steps.length) {
    let shown = 0;
    const play = (/** @type {number} */ first, /** @type {number} */ last) =>
      playback.play(first, last, (plies) => {
        shown = plies;
        board.show(sceneAt({ start: diagram, steps }, plies));
        markStep(task, steps[plies - 1]);
        announceStep(steps[plies - 1]);
      });
    stepThroughLine = (plies) => {
      const target = Math.max(0, Math.min(shown + plies, steps.length));
      play(target, target);
    };
    // Once the line is in the page, and has been announced.
    if (unasked > 0) queueMicrotask(() => play(1, unasked));
    return lineButtons(
      title,
      steps,
      (plies) => play(plies, plies),
      () => play(0, steps.length),
    );
  }

  /**
   * @param {PuzzleView} view
   * @param {Step | null} step `null` gives up
   */
  async function attempt(view, step) {
    const { puzzle, diagram, played } = view;
    leaveLine();
    board.show(step ? { diagram: step.after, last: step } : { diagram });
    const body = { puzzle, uci: step?.uci };
    /** @type {JudgedAttempt | void} */
    const answer = await ask("attempt", { body, signal }).catch(report);
    if (!answer) return pose(view);
    const { isGood, lesson } = answer;
    const verdict = answer.verdict ?? lesson;
    const comesBack = (hasTried || !isGood) && html("p", { class: "muted" }, words.comesBack);
    hasTried = true;
    if (step && !isGood) {
      return tell(
        html("h2", { class: "blunder" }, words.badMove),
        html("p", {}, unbroken(verdict.harm)),
        buttonRow(
          button({ class: "primary" }, () => pose(view), words.tryAgain),
          button({}, () => attempt(view, null), words.showSolution),
        ),
        playLine(view, words.punishment, [step, ...verdict.punishment]),
      );
    }
    const moves = (step ? [step] : verdict.better.slice(0, 1)).map(({ uci }) => uci);
    const isPlayable = Boolean(answer.verdict?.judgement);
    const hasBetter = !step || isPlayable;
    const praise = isPlayable ? words.playableMove : words.goodMove;
    const isLessonsMove = step?.uci === lesson.better[0]?.uci;
    const merit = (isLessonsMove || !step) && lesson.merit;
    tell(
      html("h2", { class: hasBetter ? "" : "good" }, step ? `${numbered(step)} · ${praise}` : words.solution),
      isPlayable && html("p", {}, unbroken(verdict.reason)),
      merit && html("p", {}, unbroken(merit)),
      html("p", { class: merit ? "muted" : "" }, `${words.youPlayed(numbered(played))} ${unbroken(lesson.harm)}`),
      comesBack,
      buttonRow(
        button({ class: "primary" }, () => gather(), words.next),
        button({}, () => playOn({ fen: puzzle.fen, moves }, diagram.turn, puzzle.rating, null), words.playFromHere),
      ),
      hasBetter && playLine(view, words.better, verdict.better),
      isLessonsMove && playLine(view, words.punishment, lesson.better, 1),
      !hasBetter && !isLessonsMove && playLine(view, words.alsoGood, lesson.better, 0),
    );
  }

  let search = new AbortController();
  signal.addEventListener("abort", () => search.abort());

  /** Shows the next puzzle, while the server looks for more in games that it has not reviewed yet. */
  function gather(older = false) {
    leaveLine();
    search.abort();
    search = new AbortController();
    current = undefined;
    const options = { body: {}, query: { older }, signal: search.signal };
    persist(async () => {
      for await (const event of /** @type {AsyncGenerator<Gathered>} */ (events("gather", options))) {
        ({ agenda, gamesLeft, hasOlder } = event);
        gathering.textContent = gamesLeft > 0 ? words.gathering(gamesLeft) : "";
        if (!current) showNext();
        else if (!hasTried) count.textContent = words.puzzlesLeft(agenda.due);
      }
    }, options.signal);
  }

  gather();
  return screen;
}
