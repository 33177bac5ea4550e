#!/usr/bin/env python3
"""Put an engine, set to a rating, into positions that people of that rating faced.

For each rating it prints how often the engine plays the person's move, and how often each of them
blunders from a level position, both judged by the same Stockfish search. Needs `pip install chess`.
"""

import argparse
import math

import chess
import chess.engine
import chess.pgn

from common.people import RAPID_CLOCK, faced, move_of, read_games, set_rating, win_percent
from common.programs import find_program

LEVEL_CP = 200
BLUNDER = 15  # points of win percentage lost
JUDGE_DEPTH = 8


def is_level(node: chess.pgn.ChildNode) -> bool:
    score = node.parent.eval()
    return score is not None and abs(score.white().score(mate_score=10_000)) <= LEVEL_CP


def value(judge: chess.engine.SimpleEngine, board: chess.Board, mover: chess.Color) -> float:
    score = judge.analyse(board, chess.engine.Limit(depth=JUDGE_DEPTH), game=object())["score"]
    return win_percent(score.pov(mover).score(mate_score=10_000))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("games", help="a .pgn.gz with ratings and [%%eval] comments")
    parser.add_argument("--ratings", type=int, nargs="+", default=[1000, 1400, 1800, 2200])
    parser.add_argument("--positions", type=int, default=2000, help="for the move match")
    parser.add_argument("--judged", type=int, default=1000, help="level positions for the blunder rate")
    parser.add_argument("--depth", type=int, help="for engines that would otherwise use the clock")
    parser.add_argument("--judge", type=find_program, default="stockfish")
    args = parser.parse_args()
    limit = chess.engine.Limit(depth=args.depth) if args.depth else RAPID_CLOCK
    games = list(read_games(args.games))
    popen = chess.engine.SimpleEngine.popen_uci
    with popen(args.engine) as engine, popen(args.judge) as judge:
        judge.configure({"Hash": 1})
        print("rating\tset_to\tmatch%\tengine_blunder%\thuman_blunder%\tratio")
        for rating in args.ratings:
            elo = set_rating(engine, rating)
            nodes = faced(games, rating)
            sample = nodes[: args.positions]
            matches = sum(engine.play(node.parent.board(), limit).move == node.move for node in sample)
            level = [node for node in nodes if is_level(node)][: args.judged]
            blunders = [0, 0]
            for node in level:
                board = node.parent.board()
                mover = board.turn
                before = value(judge, board, mover)
                for who, move in enumerate((move_of(engine, board, limit), node.move)):
                    board.push(move)
                    blunders[who] += before - value(judge, board, mover) >= BLUNDER
                    board.pop()
            ours, theirs = (100 * count / len(level) for count in blunders)
            ratio = ours / theirs if theirs else math.nan
            print(
                f"{rating}\t{elo}\t{100 * matches / len(sample):.1f}\t{ours:.1f}\t{theirs:.1f}\t{ratio:.2f}", flush=True
            )


if __name__ == "__main__":
    main()
