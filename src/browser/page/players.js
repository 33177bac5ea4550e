// The players of the library, any of whom can be studied and played.

/** @import { Namesake } from "./types.js" */
import { ask } from "./api.js";
import { dismissComplaint, persist, report } from "./connection.js";
import { buttonRow, fill, html } from "./dom.js";
import { goTo } from "./go.js";
import { playerButton } from "./names.js";
import { scoutingScreen } from "./scouting.js";
import { fileChooser, send, uploadFaults } from "./upload.js";
import { words } from "./words.js";

/** What came of the last upload. */
const receipt = html("div", { class: "dropped" });

/** @param {string} name */
function goToPlayer(name) {
  goTo(`players/${encodeURIComponent(name)}`);
}

/** @param {Namesake[]} players */
function chips(players) {
  return players.map((player) => playerButton(player, () => goToPlayer(player.name)));
}

/**
 * Adds games that are not taken for the user's. If they are plainly one player's, that player opens.
 * @param {Blob[]} files
 */
export async function uploadOthers(files) {
  dismissComplaint();
  fill(receipt, html("progress", { "aria-label": words.adding }));
  try {
    const uploaded = await send(files, true);
    /** @type {Namesake[]} */
    const players = await ask("players", { body: [...uploaded.added, ...uploaded.known] });
    const [first, second] = players;
    const isPlain = first && first.games > 2 * (second?.games ?? 0) && uploaded.faults.length === 0;
    if (isPlain) {
      fill(receipt);
      return goToPlayer(first.name);
    }
    const heading = html("h3", { class: "caption" }, first ? words.playersOfFile : words.noNamedPlayers);
    fill(receipt, ...uploadFaults(uploaded), heading, html("div", { class: "chips" }, ...chips(players)));
    goTo("players");
  } catch (error) {
    fill(receipt);
    report(error);
  }
}

/** @param {AbortSignal} signal */
export function playersScreen(signal) {
  const [, name, color] = location.hash.split("/");
  if (name) return scoutingScreen(new URLSearchParams(`name=${name}`).get("name") ?? "", color, signal);

  const filter = html("input", {
    type: "text",
    autocomplete: "off",
    "aria-label": words.findPlayer,
    placeholder: words.findPlayer,
  });
  const found = html("div", { class: "chips" });
  const known = html(
    "section",
    { class: "card padded", hidden: true },
    html("h2", {}, words.libraryPlayers),
    filter,
    found,
  );
  async function find() {
    const name = filter.value;
    /** @type {Namesake[]} */
    const players = await ask("players", { query: { name }, signal });
    if (name !== filter.value) return;
    known.hidden = players.length === 0 && !name;
    fill(found, ...chips(players), players.length === 0 && html("p", { class: "muted" }, words.noSuchGames));
  }
  filter.addEventListener("input", () => find().catch(report));
  persist(find, signal);
  const about = html(
    "section",
    { class: "card padded" },
    html("h2", {}, words.prepare),
    html("p", {}, words.prepareAbout),
    buttonRow(...fileChooser(uploadOthers)),
    receipt,
  );
  return html("div", { class: "players" }, about, known);
}
