// Which of the library's players is the user.

/** @import { Claim, Namesake } from "./types.js" */
import { ask } from "./api.js";
import { reviewLibrary } from "./background.js";
import { report } from "./connection.js";
import { button, fill, html, iconButton } from "./dom.js";
import { goTo } from "./go.js";
import { words } from "./words.js";

/**
 * Tells the server, and shows the screen anew.
 * @param {Claim} body
 */
export function claim(body) {
  ask("claim", { body }).then(() => {
    reviewLibrary();
    goTo(location.hash.slice(1));
  }, report);
}

/**
 * @param {Namesake} player
 * @param {() => void} action
 */
export function playerButton({ name, games }, action) {
  return button({}, action, html("bdi", {}, name), html("span", { class: "muted" }, words.gameCount(games)));
}

/** @param {Namesake[]} candidates */
export function nameQuestion(candidates) {
  const answers = candidates.map((player) => playerButton(player, () => claim({ is: "named", name: player.name })));
  return html(
    "section",
    { class: "card padded question" },
    html("h2", {}, words.whoAreYou),
    html("p", { class: "muted" }, words.whyNames),
    html(
      "div",
      { class: "chips" },
      ...answers,
      button({}, () => claim({ is: "noCandidate" }), words.noneOfThem),
    ),
  );
}

/** @param {string[]} names */
export function namesCard(names) {
  const chip = (/** @type {string} */ name) =>
    html(
      "span",
      { class: "chip" },
      html("bdi", {}, name),
      iconButton("close", words.notMe(name), () => claim({ is: "notNamed", name })),
    );
  const known = html("datalist", { id: "players" });
  const label = words.anotherName;
  const input = html("input", {
    type: "text",
    list: "players",
    required: true,
    autocomplete: "off",
    "aria-label": label,
    placeholder: label,
  });
  async function suggest() {
    /** @type {Namesake[]} */
    const players = await ask("players", { query: { name: input.value } });
    fill(known, ...players.map(({ name }) => html("option", { value: name })));
  }
  for (const event of ["focus", "input"]) input.addEventListener(event, () => suggest().catch(report));
  const form = html(
    "form",
    { class: "card padded names" },
    html("h2", {}, words.yourNames),
    names.length > 0 && html("div", { class: "chips" }, ...names.map(chip)),
    html("div", { class: "title" }, input, known, html("button", {}, words.add)),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    claim({ is: "named", name: input.value });
  });
  return form;
}
