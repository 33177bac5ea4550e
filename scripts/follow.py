#!/usr/bin/env python3
"""Check that `Follow Opponent`, starting from 1500, comes to score evenly against fixed levels.

One engine process plays all the games against a level, with colours in turn. It is told only what a chess program
would tell it. It passes with 35-65% in the last two thirds of the games. Needs `pip install chess`.
"""

import argparse
import re
import sys

import chess

from uci_client import Engine, find_program

STATED_RATING = re.compile(r"info string Follow Opponent .*rated (\d+)")


def play(follower: Engine, opponent: Engine, color: chess.Color) -> tuple[float, int]:
    """Returns the follower's points, and the last rating that it stated."""
    board, rating = chess.Board(), 0
    follower.ask("ucinewgame\nisready", "readyok")
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition(3)):
        moves = " ".join(move.uci() for move in board.move_stack)
        replies = (follower if board.turn == color else opponent).ask(
            f"position startpos moves {moves}\ngo", "bestmove"
        )
        if stated := STATED_RATING.search("\n".join(replies)):
            rating = int(stated[1])
        board.push_uci(replies[-1].split()[1])
    return float(board.turn != color) if board.is_checkmate() else 0.5, rating


def series(ladya: str, level: int, games: int, seed: int) -> bool:
    results = []
    with Engine(ladya, {"Follow Opponent": "true"}) as follower, Engine(ladya, {"Skill Level": level}) as opponent:
        for game in range(games):
            for index, engine in enumerate((follower, opponent)):
                engine.ask(f"setoption name Seed value {seed + 2 * game + index}\nisready", "readyok")
            results.append(play(follower, opponent, game % 2 == 0))
    points, ratings = zip(*results[games // 3 :], strict=True)
    percent = 100 * sum(points) / len(points)
    print(
        f"level {level}: {percent:.0f}% in the last {len(points)} of {games} games, at ratings of {min(ratings)} to",
        f"{max(ratings)}; after the first three games {', '.join(str(rating) for _, rating in results[:3])}",
        flush=True,
    )
    return bool(35 <= percent <= 65)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engine", type=find_program)
    parser.add_argument("--levels", type=int, nargs="+", default=[5, 9, 13, 17], choices=range(1, 20), metavar="LEVEL")
    parser.add_argument("--games", type=int, default=60, help="against each level (default 60)")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if min(args.games, args.seed) < 1:
        parser.error("--games and --seed must be at least 1")
    passes = [series(args.engine, level, args.games, args.seed) for level in args.levels]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
