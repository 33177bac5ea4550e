#!/usr/bin/env python3
"""Measure `Imitate File`: how often `policy`'s top choice is a player's move, in games of theirs that it has not read.

The model alone, at the same rating, stands beside it. Needs `pip install chess`.
"""

import argparse
import gzip
import io
import random
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import chess.pgn

from common.programs import Engine, find_program

GAMES_READ = 40
FEWEST_GAMES = 60
# Each span of moves, by its last.
SPANS = {5: "moves 1-5", 12: "moves 6-12", 1000: "later"}


def games_by_player(path: str) -> dict[str, list[str]]:
    players = defaultdict(list)
    with gzip.open(path, "rt") as file:
        for text in re.split(r"(?m)^(?=\[Event )", file.read()):
            for name in re.findall(r'(?m)^\[(?:White|Black) "(.*)"\]', text):
                players[name].append(text)
    return players


def top_choice(engine: Engine, moves: list[str]) -> str:
    return engine.ask(f"position startpos moves {' '.join(moves)}\npolicy", "policy")[-1].split()[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=find_program)
    parser.add_argument("games", help="a .pgn.gz with ratings")
    parser.add_argument("--players", type=int, default=20)
    parser.add_argument("--judged", type=int, help="games of each player, at most [default: all the rest]")
    args = parser.parse_args()
    players = {name: games for name, games in games_by_player(args.games).items() if len(games) >= FEWEST_GAMES}
    moves_judged: Counter[str] = Counter()
    hits: Counter[tuple[str, Engine]] = Counter()
    with (
        tempfile.TemporaryDirectory() as folder,
        Engine(args.engine, {"UCI_LimitStrength": "true"}) as model,
        Engine(args.engine) as imitator,
    ):
        for name in random.Random(1).sample(sorted(players), args.players):
            path = Path(folder, "games.pgn")
            path.write_text("".join(players[name][:GAMES_READ]))
            options = f"setoption name Imitate File value {path}\nsetoption name Imitate Player value {name}"
            rating = re.findall(r"rated (\d+)", "\n".join(imitator.ask(f"{options}\nisready", "readyok")))[-1]
            model.ask(f"setoption name UCI_Elo value {rating}\nisready", "readyok")
            for text in players[name][GAMES_READ:][: args.judged]:
                game = chess.pgn.read_game(io.StringIO(text)) or chess.pgn.Game()
                moves = [move.uci() for move in game.mainline_moves()]
                for ply in range(int(game.headers["Black"] == name), len(moves), 2):
                    span = next(span for last, span in SPANS.items() if ply // 2 < last)
                    moves_judged[span] += 1
                    for engine in (model, imitator):
                        hits[span, engine] += top_choice(engine, moves[:ply]) == moves[ply]
    for span, count in moves_judged.items():
        alone, blended = (hits[span, engine] / count for engine in (model, imitator))
        print(f"{span}: {count} moves, model {alone:.1%}, imitation {blended:.1%}")


if __name__ == "__main__":
    main()
