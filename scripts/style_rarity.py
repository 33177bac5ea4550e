#!/usr/bin/env python3
"""For the games that `ladya train styles --pgn` wrote: each style's share of moves that Maia puts under 1%.

The usual style's share comes from its games against itself. Uses all cores. Needs `pip install chess numpy`, and
Maia's networks in the folder named by MAIA_NETWORKS.
"""

import argparse
import math
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import maia  # isort: skip # It keeps numpy to one thread, which must be said before numpy is loaded.
import chess
import chess.pgn

RARE = 0.01
# A game's rating, its moves, and the plies to judge.
Job = tuple[int, list[chess.Move], set[int]]


def rare_moves(job: Job) -> int:
    rating, moves, plies = job
    board = chess.Board()
    count = 0
    for ply, move in enumerate(moves):
        if ply in plies:
            count += int(maia.network(maia.nearest(rating)).chances(board)[move] < RARE)
        board.push(move)
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--moves", type=int, default=3000, help="judged for each style and rating")
    args = parser.parse_args()
    games: list[list[chess.Move]] = []
    turns: dict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
    with args.games.open() as file:
        while game := chess.pgn.read_game(file):
            games.append(list(game.mainline_moves()))
            styles = [game.headers["White"], game.headers["Black"]]
            for ply in range(len(games[-1])):
                if styles[1 - ply % 2] == "Usual":
                    turns[styles[ply % 2], int(game.headers["WhiteElo"])].append((len(games) - 1, ply))
    with ProcessPoolExecutor() as pool:
        for (style, rating), every in sorted(turns.items(), key=lambda cell: cell[0][::-1]):
            sample = random.Random(1).sample(every, min(args.moves, len(every)))
            plies: dict[int, set[int]] = defaultdict(set)
            for index, ply in sample:
                plies[index].add(ply)
            share = sum(pool.map(rare_moves, [(rating, games[index], plies[index]) for index in plies])) / len(sample)
            error = math.sqrt(share * (1 - share) / len(sample))
            print(f"{style} at {rating}: {100 * share:.1f}% ± {100 * error:.1f} of {len(sample)} moves", flush=True)


if __name__ == "__main__":
    main()
