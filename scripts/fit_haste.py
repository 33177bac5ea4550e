#!/usr/bin/env python3
"""Fit time trouble to games with `[%clk]` times, for src/skill/haste.json. Needs `pip install chess numpy`.

For each span of a move's budget, it finds how far the engine's rating must be lowered for it to blunder as often as
people did in the same level positions. Every second game is held out. Without --out, it compares the engine at
`Human Pace` with people on those, in positions with under 30 seconds on the clock.
"""

import argparse
import itertools
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import chess
import chess.engine
import numpy as np

from common.people import read_games, win_percent
from common.programs import Engine, find_program
from fit_pace import TIME_TROUBLE, TimedMove, timed_moves
from human_profile import BLUNDER, LEVEL_CP, value

# In seconds a move: the ends of the spans, and the budget from which nothing is lost.
BUDGETS = (0, 0.75, 2, 5)
CALM_BUDGET = 6
POINTS_TRIED = (0, 300, 600)


@dataclass
class Trial:
    move: TimedMove
    board: chess.Board
    judge: chess.engine.SimpleEngine
    before: float
    verdicts: dict[chess.Move, bool]

    def is_blunder(self, move: chess.Move) -> bool:
        if move not in self.verdicts:
            after = self.board.copy()
            after.push(move)
            self.verdicts[move] = self.before - value(self.judge, after, self.board.turn) >= BLUNDER
        return self.verdicts[move]

    def engine_blunders(self, engine: Engine, points_lower: int) -> bool:
        rating = int(self.move.node.game().headers["WhiteElo" if self.board.turn else "BlackElo"])
        clock, increment = round(1000 * self.move.clock), 1000 * self.move.increment
        commands = [
            f"setoption name UCI_Elo value {rating - points_lower}",
            f"position startpos moves {' '.join(map(str, self.board.move_stack))}",
            f"go wtime {clock} btime {clock} winc {increment} binc {increment}",
            "stop",
        ]
        return self.is_blunder(chess.Move.from_uci(engine.ask("\n".join(commands), "bestmove")[-1].split()[1]))


def level_trials(moves: list[TimedMove], judge: chess.engine.SimpleEngine) -> Iterator[Trial]:
    for move in random.Random(1).sample(moves, len(moves)):
        board = move.node.parent.board()
        before = value(judge, board, board.turn)
        if win_percent(-LEVEL_CP) <= before <= win_percent(LEVEL_CP):
            yield Trial(move, board, judge, before, {})


def peoples_rate(trials: list[Trial]) -> float:
    return float(np.mean([trial.is_blunder(trial.move.node.move) for trial in trials]))


def engines_rate(trials: list[Trial], program: str, points_lower: int = 0, human_pace: bool = False) -> float:
    with Engine(program, {"UCI_LimitStrength": "true", "Human Pace": human_pace}) as engine:
        return float(np.mean([trial.engine_blunders(engine, points_lower) for trial in trials]))


def fitted_point(trials: list[Trial], program: str) -> tuple[float, int]:
    """The logarithm of the rate of blunders rises about evenly as the rating falls."""
    people = peoples_rate(trials)
    rates = [engines_rate(trials, program, points) for points in POINTS_TRIED]
    slope, base = np.polyfit(POINTS_TRIED, np.log(rates), 1)
    budget = float(np.mean([trial.move.budget for trial in trials]))
    print(f"{budget:.2f} s, {len(trials)} positions: people {people:.1%}, engine", *(f"{rate:.1%}" for rate in rates))
    return round(budget, 2), max(0, round((np.log(people) - base) / slope))


def never_rising(losses: tuple[int, ...]) -> list[int]:
    """More time cannot cost more, so neighbours that say so by chance get their mean (isotonic regression)."""
    count = len(losses)
    return [
        round(min(max(mean(losses[first : last + 1]) for last in range(place, count)) for first in range(place + 1)))
        for place in range(count)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=find_program)
    parser.add_argument("games", nargs="+", help=".pgn.gz files with ratings and clocks")
    parser.add_argument("--out", type=Path)
    parser.add_argument("--positions", type=int, default=1500, help="for each span, or for the comparison")
    parser.add_argument("--judge", type=find_program, default="stockfish")
    args = parser.parse_args()
    games = itertools.chain.from_iterable(map(read_games, args.games))
    moves = [move for game in itertools.islice(games, int(not args.out), None, 2) for move in timed_moves(game)]
    with chess.engine.SimpleEngine.popen_uci(args.judge) as judge:
        judge.configure({"Hash": 1})

        def sample(chosen: list[TimedMove]) -> list[Trial]:
            return list(itertools.islice(level_trials(chosen, judge), args.positions))

        if args.out:
            spans = ([move for move in moves if low < move.budget <= high] for low, high in itertools.pairwise(BUDGETS))
            budgets, losses = zip(*(fitted_point(sample(span), args.engine) for span in spans), strict=True)
            points = zip(budgets, never_rising(losses), strict=True)
            args.out.write_text(json.dumps([*points, (CALM_BUDGET, 0)]) + "\n")
            return
        trials = sample([move for move in moves if move.clock < TIME_TROUBLE])
        people = peoples_rate(trials)
        print(f"{len(trials)} positions: people blunder in {people:.1%}")
        for human_pace in (False, True):
            rate = engines_rate(trials, args.engine, human_pace=human_pace)
            print(f"Human Pace {human_pace}: {rate:.1%}, {rate / people:.2f} times people's")


if __name__ == "__main__":
    main()
