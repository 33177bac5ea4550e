// The report on the user's games: what to work on, with its positions, and the figures behind it.

/** @import { Child } from "./dom.js" */
/** @import { Finding, Findings, Place, ResultsRow } from "./types.js" */
import { ask } from "./api.js";
import { report } from "./connection.js";
import { button, fill, html } from "./dom.js";
import { goToRetry, reviewAddress } from "./go.js";
import { thumbnail } from "./thumbnail.js";
import { percent, unbroken, words } from "./words.js";

const THUMBNAILS = 3;

/**
 * @param {Place} place
 * @param {Child} picture
 */
function link({ game, ply, label, puzzle }, picture) {
  const names = html("span", { class: "muted", dir: "auto" }, puzzle.source);
  return html(
    "li",
    {},
    html("a", { href: reviewAddress(game, ply + 1) }, picture, html("b", {}, unbroken(label)), names),
  );
}

/** @param {Place[]} places */
function links(places) {
  return html("ul", { class: "places" }, ...places.map((place) => link(place, null)));
}

/**
 * @param {Finding} finding
 * @param {string} kind of the button
 */
function retryButton({ places }, kind) {
  return button({ class: kind }, () => goToRetry(places.map(({ puzzle }) => puzzle)), words.retryLessons);
}

/** @param {Finding} finding */
function habit(finding) {
  const pictures = finding.places
    .slice(0, THUMBNAILS)
    .map((place) => link(place, thumbnail(place.diagram, place.played)));
  const others = finding.places.slice(THUMBNAILS);
  return html(
    "div",
    { class: "habit" },
    html(
      "div",
      {},
      html("h3", {}, finding.title),
      html("p", {}, finding.evidence),
      retryButton(finding, "small primary"),
    ),
    html("ul", { class: "thumbnails" }, ...pictures),
    others.length > 0 && html("details", {}, html("summary", {}, words.morePositions), links(others)),
  );
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
function table(headings, rows) {
  const row = (/** @type {Child[]} */ [first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell)));
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  return rows.length > 0 && html("table", { class: "figures" }, head, ...rows.map(row));
}

/** @param {Findings} findings */
function tables({ themes, circumstances, rating, clock, colors, periods }) {
  const kinds = (/** @type {string} */ heading, /** @type {Finding[]} */ rows) =>
    table(
      [heading, words.gamesWithIt, words.usualFor(rating)],
      rows.map((kind) => [
        html("details", {}, html("summary", {}, kind.name), links(kind.places), retryButton(kind, "small")),
        words.outOf(kind.games, kind.occasions),
        kind.usual,
      ]),
    );
  const results = (/** @type {string} */ heading, /** @type {ResultsRow[]} */ rows) =>
    table(
      [heading, ...words.resultHeadings],
      rows.map(({ label, tally, score, accuracy }) => [label, tally, score, percent(accuracy)]),
    );
  return [
    ...themes.map(([heading, rows]) => kinds(heading, rows)),
    kinds(words.circumstances, circumstances),
    table(
      words.clockHeadings,
      clock.map(([label, moves, mistakes]) => [
        label,
        `${moves}`,
        `${mistakes} (${percent((100 * mistakes) / moves)})`,
      ]),
    ),
    ...colors.map(([all, openings]) => results(all.label, [...openings, { ...all, label: words.allGames }])),
    results(words.trend, periods),
  ];
}

export class FindingsCard {
  element = html("section", { class: "card findings", hidden: true });
  /** There is news that waits for the user to close what they have opened. */
  #isBehind = false;
  #content = "";
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    this.element.addEventListener("toggle", () => this.#isBehind && this.refresh(), { capture: true });
  }

  refresh() {
    this.#isBehind = this.element.querySelector("details[open]") !== null;
    if (!this.#isBehind) ask("findings", { signal: this.#signal }).then((findings) => this.#show(findings), report);
  }

  /** @param {Findings | null} findings */
  #show(findings) {
    const content = JSON.stringify(findings);
    this.element.hidden = !findings;
    if (!findings || content === this.#content) return;
    this.#content = content;
    const { all, judged } = findings;
    const figures = [words.gameCount(all.games), all.tally, `${words.accuracy} ${percent(all.accuracy)}`];
    const counts = Object.values(words.judgementCounts).map((name, index) => `${name}: ${judged[index]}.`);
    fill(
      this.element,
      html(
        "div",
        { class: "heading" },
        html("h2", {}, findings.adviceHeading),
        html("p", { class: "muted" }, figures.join(" · ")),
      ),
      ...findings.habits.map(habit),
      findings.noHabit && html("p", { class: "habit muted" }, findings.noHabit),
      html(
        "details",
        { class: "whole" },
        html("summary", {}, words.wholeReport),
        html("p", {}, [...counts, findings.ratingSentence, findings.trendSentence].filter(Boolean).join(" ")),
        html("div", { class: "tables" }, ...tables(findings)),
      ),
    );
  }
}
