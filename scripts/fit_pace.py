#!/usr/bin/env python3
"""Fit `Human Pace` to games with `[%clk]` times, for src/skill/pace.json. Needs `pip install chess numpy`.

A move's mean time is e to a weighted sum of the terms in src/skill/pace.rs. Clocks show whole seconds, so many moves
seem to take none: a Poisson regression fits the mean without taking a time's logarithm.
"""

import argparse
import json
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess.pgn
import numpy as np
from numpy.typing import NDArray

from common.people import read_games
from common.programs import Engine, find_program

MOVES_AHEAD = 20
LONGEST_BUDGET = 20
TIME_TROUBLE = 30
FIRST_MIDDLEGAME_MOVE = 14
# Under this mean, the clock's rounding would pass for scatter.
SECONDS_TO_MEASURE_SCATTER = 4
Floats = NDArray[np.float64]


@dataclass
class TimedMove:
    node: chess.pgn.ChildNode
    clock: float
    increment: int
    seconds: float

    @property
    def budget(self) -> float:
        return self.clock / MOVES_AHEAD + self.increment


def timed_moves(game: chess.pgn.Game) -> Iterator[TimedMove]:
    increment = game.headers.get("TimeControl", "").partition("+")[2]
    nodes = list(game.mainline())
    clocks = [node.clock() for node in nodes[:2]]
    # One who goes berserk starts on half the time, and gets no increment.
    if increment.isdigit() and len(set(clocks)) == 1:
        for earlier, node in zip(nodes, nodes[2:], strict=False):
            before = earlier.clock()
            after = node.clock()
            if before and after is not None and before + int(increment) >= after:
                yield TimedMove(node, before, int(increment), before + int(increment) - after)


def terms(engine: Engine, move: TimedMove) -> dict[str, float]:
    board = move.node.parent.board()
    rating = move.node.game().headers["WhiteElo" if board.turn else "BlackElo"]
    setup = f"setoption name UCI_Elo value {rating}\nposition startpos moves {' '.join(map(str, board.move_stack))}"
    chances = [float(word) for word in engine.ask(f"{setup}\npolicy", "policy")[-1].split()[2::2]]
    return {
        "base": 1.0,
        "budget": math.log(move.budget),
        "trouble": max(0.0, 1 - move.clock / TIME_TROUBLE),
        "opening": max(0.0, 1 - board.fullmove_number / FIRST_MIDDLEGAME_MOVE),
        "doubt": math.sqrt(max(0.0, -sum(chance * math.log(chance) for chance in chances if chance > 0))),
    }


def regress(x: Floats, seconds: Floats, importance: Floats) -> Floats:
    weights = np.linalg.lstsq(x, np.log(seconds + 1))[0]
    for _ in range(30):
        mean = np.exp(x @ weights)
        weights += np.linalg.solve((x.T * mean * importance) @ x, x.T @ ((seconds - mean) * importance))
    return np.asarray(weights, np.float64)


def compare(rows: list[dict[str, float]], seconds: Floats, means: Floats) -> None:
    column = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    later = (column["opening"] == 0) & (column["trouble"] == 0)
    groups = {
        "moves 2-6": column["opening"] > 0.5,
        "later, doubt under 0.5": later & (column["doubt"] ** 2 < 0.5),
        "later, doubt over 1.5": later & (column["doubt"] ** 2 > 1.5),
        "under 30 s": column["trouble"] > 0,
    }
    for name, group in groups.items():
        figures = f"people {seconds[group].mean():.1f} s, fitted {means[group].mean():.1f} s"
        print(f"{name}: {group.sum()} moves, {figures}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=find_program)
    parser.add_argument("games", nargs="+", help=".pgn.gz files with ratings and clocks")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--moves-each", type=int, default=2, help="taken from each game")
    args = parser.parse_args()
    rng = random.Random(1)
    rows: list[dict[str, float]] = []
    times: list[float] = []
    with Engine(args.engine, {"UCI_LimitStrength": "true"}) as engine:
        for game in (game for path in args.games for game in read_games(path)):
            moves = [move for move in timed_moves(game) if move.budget <= LONGEST_BUDGET]
            for move in rng.sample(moves, min(args.moves_each, len(moves))):
                rows.append(terms(engine, move))
                times.append(move.seconds)

    x = np.array([list(row.values()) for row in rows])
    seconds = np.array(times)
    # Slow games must not outweigh quick ones. Every fifth move is held out, for the comparison.
    importance = np.exp([-row["budget"] for row in rows]) * (np.arange(len(rows)) % 5 > 0)
    weights = regress(x, seconds, importance)
    means = np.exp(x @ weights)
    slow = means >= SECONDS_TO_MEASURE_SCATTER
    scatter = math.sqrt(math.log1p(np.var(seconds[slow] / means[slow])))
    print(f"{len(rows)} moves")
    compare(rows[::5], seconds[::5], means[::5])
    fitted = {**dict(zip(rows[0], weights, strict=True)), "scatter": scatter}
    args.out.write_text(json.dumps({name: round(float(weight), 3) for name, weight in fitted.items()}, indent=2) + "\n")


if __name__ == "__main__":
    main()
