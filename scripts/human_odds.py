#!/usr/bin/env python3
"""How well do an engine's move chances foretell people's moves, beside Maia's? Needs `pip install chess numpy`.

It sets `UCI_Elo`, sends a position and `policy`, and reads one line: `policy e2e4 0.41 d2d4 0.25 ...`.
Top is how often the likeliest move was played, and loss is the mean of -ln(chance of the move played).
"""

import argparse
import math
import pathlib
import subprocess
import sys

import chess.pgn

from common.people import faced, read_games

MAIA = [sys.executable, "-B", str(pathlib.Path(__file__).with_name("maia.py"))]


def measure(command: list[str], rating: int, nodes: list[chess.pgn.ChildNode]) -> tuple[float, float]:
    script = ["setoption name UCI_LimitStrength value true", f"setoption name UCI_Elo value {rating}"]
    for node in nodes:
        script += ["position startpos moves " + " ".join(map(str, node.parent.board().move_stack)), "policy"]
    output = subprocess.run(command, input="\n".join(script) + "\n", text=True, capture_output=True, check=True).stdout
    lines = [line.split()[1:] for line in output.splitlines() if line.startswith("policy ")]
    if len(lines) != len(nodes):
        sys.exit(f"{command[-1]} answered {len(lines)} of {len(nodes)} policy commands")
    top = loss = 0.0
    for node, words in zip(nodes, lines, strict=False):
        chances = dict(zip(words[::2], map(float, words[1::2]), strict=False))
        if abs(sum(chances.values()) - 1) > 0.01:
            sys.exit(f"the chances add up to {sum(chances.values())} in {node.parent.board().fen()}")
        top += max(chances, key=chances.__getitem__) == node.move.uci()
        loss -= math.log(max(chances[node.move.uci()], 1e-5))
    return 100 * top / len(nodes), loss / len(nodes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("games", help="a .pgn.gz with ratings")
    parser.add_argument("--positions", type=int, default=6000, help="at each rating")
    parser.add_argument(
        "--ends", action="store_true", help="measure at 850 and 2350 instead, where Maia has no network"
    )
    args = parser.parse_args()
    games, leads = list(read_games(args.games)), []
    if args.ends:
        print("rating\ttop%\tloss")
        for rating in (850, 2350):
            top, loss = measure([args.engine], rating, faced(games, rating)[: args.positions])
            print(f"{rating}\t{top:.1f}\t{loss:.3f}", flush=True)
        return 0
    print("rating\ttop%\tloss\tmaia_top%\tmaia_loss")
    for rating in (1100, 1500, 1900):
        nodes = faced(games, rating)[: args.positions]
        (top, loss), (maia_top, maia_loss) = measure([args.engine], rating, nodes), measure(MAIA, rating, nodes)
        leads.append((top - maia_top, maia_loss - loss))
        print(f"{rating}\t{top:.1f}\t{loss:.3f}\t{maia_top:.1f}\t{maia_loss:.3f}", flush=True)
    in_top, in_loss = (sum(column) / len(leads) for column in zip(*leads, strict=False))
    print(f"ahead of Maia by {in_top:+.1f} points in top choice and {in_loss:+.3f} in loss")
    return int(in_top < 0 or in_loss < 0)


if __name__ == "__main__":
    sys.exit(main())
