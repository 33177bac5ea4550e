#!/usr/bin/env python3
"""Does an engine, set to a rating, open its games as people of that rating do? Needs `pip install chess`.

Distance is the share of games that would have to change their first four plies to give people's mix. Chance alone
gives some, so the same figure for a second sample of people stands beside it.
"""

import argparse
import collections
import random
import sys

import chess
import chess.engine

from common.people import move_of, read_games

BAND = 200
PLIES = 6
GAMES = 400
Line = tuple[chess.Move, ...]


def distance(ours: list[Line], theirs: list[Line]) -> float:
    a, b = (collections.Counter(line[:4] for line in lines) for lines in (ours, theirs))
    return 50 * sum(abs(a[line] / len(ours) - b[line] / len(theirs)) for line in a | b)


def own_line(engine: chess.engine.SimpleEngine) -> Line:
    board = chess.Board()
    while board.ply() < PLIES and not board.is_game_over():
        board.push(move_of(engine, board))
    return tuple(board.move_stack)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("games", help="a .pgn.gz with ratings")
    args = parser.parse_args()
    games, misses = list(read_games(args.games)), 0
    random.Random(1).shuffle(games)
    with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        print("rating\tdistance\tpeople's\tdistinct_lines\tpeople's")
        for rating in (1200, 1600, 2000):
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": rating})
            near = [
                game
                for game in games
                if all(abs(int(game.headers[tag]) - rating) <= BAND for tag in ("WhiteElo", "BlackElo"))
            ]
            people = [tuple(game.mainline_moves())[:PLIES] for game in near]
            sample, rest = people[: min(GAMES, len(people) // 2)], people[min(GAMES, len(people) // 2) :]
            ours = [own_line(engine) for _ in sample]
            far, usual = distance(ours, rest), distance(sample, rest)
            misses += far > usual + 8 or not 0.85 <= len(set(ours)) / len(set(sample)) <= 1.15
            print(f"{rating}\t{far:.0f}\t{usual:.0f}\t{len(set(ours))}\t{len(set(sample))}", flush=True)
    print(f"the openings are off at {misses} of 3 ratings (want a distance within 8 of people's, and lines within 15%)")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
