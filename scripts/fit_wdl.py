#!/usr/bin/env python3
"""Fit the win-draw-loss model of src/eval/wdl.rs to games that Ladya played against itself under match.py.

Needs `pip install "chess>=2"`.
"""

import argparse
import math
import re
from collections import Counter
from pathlib import Path

import chess.pgn

Samples = Counter[tuple[int, int, int]]  # centipawns, pieces, and the result for the mover as 1, 0 or -1
RESULTS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}
LARGEST_LEAD = 500


def read_samples(path: Path) -> Samples:
    samples: Samples = Counter()
    with path.open() as file:
        while game := chess.pgn.read_game(file):
            board, result = game.board(), RESULTS.get(game.headers["Result"])
            for node in game.mainline():
                score = re.match(r"([+-]?\d+\.\d+)/", " ".join(node.comments))
                if score and result is not None and abs(lead := round(10 * float(score[1])) * 10) <= LARGEST_LEAD:
                    samples[lead, board.occupied.bit_count(), result if board.turn else -result] += 1
                board.push(node.move)
    return samples


def surprise(parameters: list[float], samples: Samples) -> float:
    """The mean negative log-likelihood of the results."""
    if min(parameters) < 5:
        return math.inf
    total = 0.0
    for (lead, pieces, result), count in samples.items():
        even, spread = (bare + (full - bare) * (pieces - 2) / 30 for bare, full in (parameters[:2], parameters[2:]))
        win, loss = (1 / (1 + math.exp((even - side * lead) / spread)) for side in (1, -1))
        total -= count * math.log(max(1e-9, {1: win, 0: 1 - win - loss, -1: loss}[result]))
    return total / samples.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path)
    samples = read_samples(parser.parse_args().pgn)
    if not samples:
        raise SystemExit("no game has both a result and scores in its comments")
    best = [100.0, 100.0, 50.0, 50.0]
    for step in (16, 4, 1):
        while True:
            moved = [[v + d * (i == j) for j, v in enumerate(best)] for i in range(4) for d in (step, -step)]
            better = min([best, *moved], key=lambda parameters: surprise(parameters, samples))
            if better is best:
                break
            best = better
    print(f"{samples.total()} positions; EVEN_CHANCE_AT = {best[:2]}, SPREAD = {best[2:]}")


if __name__ == "__main__":
    main()
