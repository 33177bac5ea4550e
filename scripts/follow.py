#!/usr/bin/env python3
"""Check that `Follow Opponent`, from a starting rating, comes to score evenly against fixed levels.

One engine process plays all the games against a level, with colours in turn. It is told only what a chess program
would tell it. It passes with 35-65% in the last two thirds of the games. With --new-processes
each game has its own, as in most chess programs, and it passes if the rating ends within 200 of the level's. Such games
cannot be seeded, as a seed turns the file off. Needs `pip install chess`.
"""

import argparse
import re
import sys
from tempfile import TemporaryDirectory

import chess

from common.programs import Engine, find_program

LEVEL_RATING = re.compile(r"rated (\d+)")
STATED_RATING = re.compile(r"info string Follow Opponent .*rated (\d+)")


def play(follower: Engine, opponent: Engine, color: chess.Color) -> tuple[float, int]:
    """Returns the follower's points, and the last rating that it stated."""
    board = chess.Board()
    rating = 0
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


def following(start: int, file: str) -> dict[str, object]:
    return {"Follow File": file, "UCI_Elo": start, "Follow Opponent": "true"}


def series_of_processes(ladya: str, level: int, games: int, start: int) -> bool:
    ratings = []
    with TemporaryDirectory() as folder, Engine(ladya) as opponent:
        stated = LEVEL_RATING.search(opponent.ask(f"setoption name Skill Level value {level}\nisready", "readyok")[0])
        if stated is None:
            raise SystemExit(f"level {level} has no rating")
        for game in range(games):
            # Leaving the block kills the process, as a chess program may.
            with Engine(ladya, following(start, f"{folder}/follow.json")) as follower:
                ratings.append(play(follower, opponent, game % 2 == 0)[1])
    print(f"level {level}, rated {stated[1]}: from {start} to", *ratings, flush=True)
    return abs(ratings[-1] - int(stated[1])) <= 200


def series(ladya: str, level: int, games: int, start: int, seed: int) -> bool:
    results = []
    with Engine(ladya, following(start, "none")) as follower, Engine(ladya, {"Skill Level": level}) as opponent:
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
    parser.add_argument("--start", type=int, default=1500, help="the rating to start from (default 1500)")
    parser.add_argument("--new-processes", action="store_true", help="start the follower anew for each game")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if min(args.games, args.seed) < 1:
        parser.error("--games and --seed must be at least 1")
    if args.new_processes:
        passes = [series_of_processes(args.engine, level, args.games, args.start) for level in args.levels]
    else:
        passes = [series(args.engine, level, args.games, args.start, args.seed) for level in args.levels]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
