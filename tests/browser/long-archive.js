// Prints the figures for a long archive in docs/board.md. It is a benchmark, not a test: run it on an idle Linux machine.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { Server } from "./support.js";

const GAMES = 20_000;
const ROUNDS = 5;
const MOVES = 20;

const moves = readFileSync(new URL("game.pgn", import.meta.url), "utf8").split("\n\n")[1];
const game = (_, index) =>
  `[Event "Game with Ladya"]\n[Site "?"]\n[Date "2026.12.31"]\n[Round "-"]\n[White "Player"]\n[Black "Ladya rated 1400"]
[Ladya "player=white rating=1400 streak=0 peeked=true board=true game=${index + 1}"]\n\n${moves.trim()}\n\n`;
const server = new Server();
writeFileSync(
  server.pgn,
  process.argv[2] ? readFileSync(process.argv[2]) : Array.from({ length: GAMES }, game).join(""),
);
await server.start();

const times = {};
const request = (route, body) =>
  fetch(`${server.link}api/${route}`, {
    method: body ? "POST" : "GET",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
async function timed(command, name = command.do) {
  const began = performance.now();
  const view = await (await request("game", command)).json();
  times[name] = [...(times[name] ?? []), performance.now() - began];
  return view;
}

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

  // The other screens, which read the whole file.
  await (await request("games")).json();
  await (await request("games.pgn")).arrayBuffer();
  const gathering = (await request("gather", {})).body.getReader();
  await gathering.read();
  await gathering.read();
  await gathering.cancel();
}

for (const [name, all] of Object.entries(times)) {
  const sorted = all.map(Math.round).sort((one, other) => one - other);
  console.log(`${name}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms of ${sorted.length}`);
}
const [, kilobytes] = readFileSync(`/proc/${server.process.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/);
console.log(`a file of ${statSync(server.pgn).size >> 20} MB; the server held ${kilobytes >> 10} MB at most`);
await server.remove();
