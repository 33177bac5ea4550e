#!/usr/bin/env python3
"""Does `Human Pace` think as long as people do, and over the same moves? Needs `pip install chess`.

It replays positions from blitz games with `[%clk]`, on clocks that run faster, and times the engine's answers. A time
is given as a share of the usual one: a twentieth of the clock, plus the increment. Doubt is the entropy of `policy`.
"""

import argparse
import math
import random
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import chess.pgn

from human_profile import read_games
from uci_client import Engine, find_program

SPEED_UP = 30
LONGEST_BLITZ = 480
# Under this many seconds people scramble, and the clock's whole seconds say little.
LEAST_CLOCK = 45


@dataclass
class Move:
    number: int
    doubt: float
    person: float
    engine: float


GROUPS: dict[str, Callable[[Move], bool]] = {
    "moves 2-5": lambda move: move.number <= 5,
    "moves 6-10": lambda move: 5 < move.number <= 10,
    "later, doubt under 0.5": lambda move: move.number > 10 and move.doubt < 0.5,
    "later, doubt 0.5-1.5": lambda move: move.number > 10 and 0.5 <= move.doubt < 1.5,
    "later, doubt over 1.5": lambda move: move.number > 10 and move.doubt >= 1.5,
    "all": lambda _: True,
}


def timed_moves(path: str) -> Iterator[tuple[chess.pgn.ChildNode, float, int, float]]:
    """Each move with the clock before it, the increment and the seconds that it took."""
    for game in read_games(path):
        base, _, increment = game.headers.get("TimeControl", "").partition("+")
        if not (base.isdigit() and increment.isdigit()) or int(base) + 40 * int(increment) >= LONGEST_BLITZ:
            continue
        nodes = list(game.mainline())
        for earlier, node in zip(nodes, nodes[2:], strict=False):
            before, after = earlier.clock(), node.clock()
            if before is not None and after is not None and before >= LEAST_CLOCK:
                yield node, before, int(increment), max(0.0, before + int(increment) - after)


def replay(engine: Engine, node: chess.pgn.ChildNode, clock: float, increment: int, taken: float) -> Move:
    board = node.parent.board()
    rating = node.game().headers["WhiteElo" if board.turn else "BlackElo"]
    setup = f"setoption name UCI_Elo value {rating}\nposition startpos moves {' '.join(map(str, board.move_stack))}"
    chances = [float(word) for word in engine.ask(f"{setup}\npolicy", "policy")[-1].split()[2::2]]
    left, bonus = round(1000 * clock / SPEED_UP), round(1000 * increment / SPEED_UP)
    started = time.monotonic()
    engine.ask(f"go wtime {left} btime {left} winc {bonus} binc {bonus}", "bestmove")
    spent, usual = (time.monotonic() - started) * SPEED_UP, clock / 20 + increment
    doubt = -sum(chance * math.log(chance) for chance in chances if chance > 0)
    return Move(board.fullmove_number, doubt, taken / usual, spent / usual)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=find_program)
    parser.add_argument("games", help="a .pgn.gz with ratings and clocks")
    parser.add_argument("--moves", type=int, default=1500)
    args = parser.parse_args()
    timed = list(timed_moves(args.games))
    sample = random.Random(1).sample(timed, min(args.moves, len(timed)))
    with Engine(args.engine, {"Human Pace": "true", "UCI_LimitStrength": "true", "Move Overhead": 0}) as engine:
        moves = [replay(engine, *move) for move in sample]
    print("moves\tcount\tpeople's mean\tengine's\tpeople's median\tengine's")
    for name, belongs in GROUPS.items():
        group = [move for move in moves if belongs(move)]
        sides = [move.person for move in group], [move.engine for move in group]
        figures = [f"{average(side):.2f}" for average in (statistics.mean, statistics.median) for side in sides]
        print(name, len(group), *figures, sep="\t")


if __name__ == "__main__":
    main()
