// Prints the figures for a long archive in docs/board.md. It is a benchmark, not a test: run it on an idle Linux machine.
// With --drop FILE the games are that file's, dropped into the library.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Server } from "./support.js";

const GAMES = 20_000;
const ROUNDS = 5;
const MOVES = 20;
const REVIEWS = 10;

const moves = readFileSync(new URL("game.pgn", import.meta.url), "utf8").split("\n\n")[1];
const game = (_, index) =>
  `[Event "Game with Ladya"]\n[Site "?"]\n[Date "2026.12.31"]\n[Round "-"]\n[White "Player"]\n[Black "Ladya rated 1400"]
[Ladya "player=white rating=1400 streak=0 peeked=true board=true game=${index + 1}"]\n\n${moves.trim()}\n\n`;
const server = new Server();
const { values, positionals } = parseArgs({ options: { drop: { type: "string" } }, allowPositionals: true });
const archive = Array.from({ length: values.drop ? 0 : GAMES }, game).join("");
writeFileSync(server.pgn, positionals[0] ? readFileSync(positionals[0]) : archive);
await server.start();

const times = {};
const request = (route, body) =>
  fetch(`${server.link}api/${route}`, {
    method: body ? "POST" : "GET",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
async function time(name, work) {
  const began = performance.now();
  const outcome = await work();
  times[name] = [...(times[name] ?? []), performance.now() - began];
  return outcome;
}
const timed = (command, name = command.do) => time(name, async () => (await request("game", command)).json());

/** The library's screen, and Retry's Next up to its first line. */
async function timeScreens() {
  for (const route of ["games", "overview", "findings"]) await time(route, async () => (await request(route)).json());
  const gathering = await time("Retry's Next", async () => {
    const lines = (await request("gather", {})).body.getReader();
    await lines.read();
    return lines;
  });
  await gathering.cancel();
}

function processorMilliseconds() {
  const [user, system] = readFileSync(`/proc/${server.process.pid}/stat`, "utf8").split(" ").slice(13);
  return 10 * (Number(user) + Number(system));
}

if (values.drop) {
  const body = readFileSync(values.drop);
  const upload = async () => (await fetch(`${server.link}api/upload`, { method: "POST", body })).json();
  const { added } = await time("dropping the file", upload);
  console.log(
    `${added.length} games were added, and ${(await time("dropping it again", upload)).added.length} the second time`,
  );
  const [{ name }] = await (await request("players")).json();
  await request("claim", { is: "named", name });
  await server.kill();
  await server.start();
}
await timeScreens();
for (const [name, [first]] of Object.entries(times))
  console.log(`${name}, first after the start: ${Math.round(first)} ms`);
await setTimeout(200);
const busy = processorMilliseconds();
await setTimeout(2000);
console.log(`in 2 s after Retry was left, the server worked for ${processorMilliseconds() - busy} ms`);
await (await request("games.pgn")).arrayBuffer();
for (let step = 0; step < REVIEWS; step++) await time("a review in the background", () => request("advance", {}));

for (let round = 0; round < ROUNDS; round++) {
  const setup = { color: "white", clock: { seconds: 60, increment: 0 }, start: { kind: "usual" } };
  const tutor = round % 2 === 1;
  await timed({ do: "newGame", setup });
  await timed({ do: "tutor", on: tutor }, "switch");
  for (let move = 0; move < MOVES; move++) {
    const { hint, legal, line, ending } = await timed({ do: "hint" });
    if (ending) break;
    const { uci } = move % 5 === 4 ? legal[0] : hint;
    const view = await timed({ do: "move", uci, ply: line.steps.length }, tutor ? "move with the tutor" : "move");
    if (view.warning) await timed({ do: "keepMove" });
    await request("reply", {});
  }
  await timed({ do: "takeBack", erasesResult: true });
  await timed({ do: "offerDraw" });
  const { leftGame } = await timed({ do: "newGame", setup });
  if (leftGame) await timed({ do: "resume", key: leftGame });
  await timed({ do: "resign" });

  await timeScreens();
}

for (const [name, all] of Object.entries(times)) {
  const sorted = all.map(Math.round).sort((one, other) => one - other);
  console.log(`${name}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms of ${sorted.length}`);
}
const [, kilobytes] = readFileSync(`/proc/${server.process.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/);
console.log(`a file of ${statSync(server.pgn).size >> 20} MB; the server held ${kilobytes >> 10} MB at most`);
await server.remove();
