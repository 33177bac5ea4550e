#!/usr/bin/env python3
"""Measure how often people of each rating make each kind of mistake, for src/review/summary/baselines.tsv.

Ladya reviews rated games, spread evenly over the ratings. For each kind, a rate for a move and its change with rating
are fitted to whether each player of each game made such a mistake at all. The review uses every core.
Needs `pip install chess numpy`.
"""

import argparse
import gzip
import io
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product

import chess.pgn
import numpy as np

from common.programs import find_program
from common.reviews import ERROR_MARKS, Row, table

RATING_BANDS = range(800, 2400, 200)
CENTRAL_RATING = 1500
RATING_STEP = 400
# In percent of the time at the start.
SHORT_OF_TIME = 10
LEAST_CASES = 5
# How far a kind's change with rating is believed to lie from that of all mistakes, as a logarithm.
SLOPE_SPREAD = 0.3
# The grid of a fit has so many points each way, and is made finer so many times.
GRID_POINTS = 21
REFINEMENTS = 4
WHITE_RATING = re.compile(r'\[WhiteElo "(\d+)"')

# One player's moves in one game, as rows of `ladya review --table`.
Side = list[Row]


@dataclass
class Fit:
    cases: int
    rate: float
    slope: float


def shuffled_games(path: str) -> list[str]:
    """As texts, since reading the moves of them all would take minutes."""
    with gzip.open(path, "rt") as file:
        games = re.split(r"\n\n(?=\[)", file.read())
    random.Random(0).shuffle(games)
    return games


def spread_over_ratings(games: Iterable[str], count: int) -> list[str]:
    """The first games of each band of ratings."""
    games_a_band = count // len(RATING_BANDS)
    taken: Counter[int] = Counter()
    chosen = []
    for game in games:
        rating = WHITE_RATING.search(game)
        band = int(rating[1]) // RATING_BANDS.step * RATING_BANDS.step if rating else 0
        if band in RATING_BANDS and taken[band] < games_a_band:
            taken[band] += 1
            chosen.append(game)
        if len(chosen) == games_a_band * len(RATING_BANDS):
            break
    return chosen


def has_time_trouble(text: str) -> bool:
    game = chess.pgn.read_game(io.StringIO(text)) if "[%clk" in text else None
    clocks = [clock for node in game.mainline() if (clock := node.clock()) is not None] if game else []
    return bool(clocks) and 100 * min(clocks) < SHORT_OF_TIME * clocks[0]


def reviewed_sides(ladya: str, games: list[str], options: list[str]) -> list[Side]:
    print(f"reviewing {len(games)} games", file=sys.stderr)
    sides: dict[tuple[str, int], Side] = defaultdict(list)
    for row in table(ladya, games, *options):
        sides[row["game"], int(row["ply"]) % 2].append(row)
    return list(sides.values())


def mistakes(side: Side) -> Side:
    return [row for row in side if row["mark"] in ERROR_MARKS]


def fit(sides: list[Side], cases: list[int], usual_slope: float | None) -> Fit:
    """The likeliest point of a grid. With no `usual_slope` the cases are counts, and with one they are 0 or 1."""
    moves = np.array([len(side) for side in sides])
    steps = np.array([(int(side[0]["rating"]) - CENTRAL_RATING) / RATING_STEP for side in sides])
    seen = np.array(cases)

    def likelihood(point: tuple[float, float]) -> float:
        log_rate, slope = point
        expected = moves * np.exp(log_rate + slope * steps)
        if usual_slope is None:
            return float((seen * np.log(expected) - expected).sum())
        prior = ((slope - usual_slope) / SLOPE_SPREAD) ** 2 / 2
        return float(np.where(seen, np.log(-np.expm1(-expected)), -expected).sum()) - prior

    log_rate, slope = -5.0, 0.0
    offsets = np.linspace(-5, 5, GRID_POINTS)
    for _ in range(REFINEMENTS):
        log_rate, slope = max(product(log_rate + offsets, slope + offsets / 4), key=likelihood)
        offsets = offsets / 5
    return Fit(sum(cases), rate=float(np.exp(log_rate)), slope=slope)


def baselines(sides: list[Side], clocked_sides: list[Side]) -> dict[str, Fit]:
    fits = {"any": fit(sides, [len(mistakes(side)) for side in sides], None)}

    def add_circumstance(key: str, among: list[Side], applies: Callable[[Row], bool]) -> None:
        parts = [part for side in among if (part := list(filter(applies, side)))]
        fits[key] = fit(parts, [bool(mistakes(part)) for part in parts], fits["any"].slope)

    def in_phase(phase: str) -> Callable[[Row], bool]:
        return lambda row: row["phase"] == phase

    for phase in ("opening", "middlegame", "endgame"):
        add_circumstance(phase, sides, in_phase(phase))
    add_circumstance("short of time", clocked_sides, lambda row: float(row["time_left"] or 100) < SHORT_OF_TIME)
    for prefix, column in (("", "habit"), ("allowed ", "themes"), ("missed ", "missed_themes")):
        themes = [{theme for row in mistakes(side) for theme in row[column].split()} for side in sides]
        for theme in sorted(set().union(*themes)):
            fits[prefix + theme] = fit(sides, [theme in of_side for of_side in themes], fits["any"].slope)
    return {key: found for key, found in fits.items() if found.cases >= LEAST_CASES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladya", type=find_program)
    parser.add_argument("games", help="a .pgn.gz file of rated rapid games")
    parser.add_argument("clocked_games", help="one of rated games with clock times, for time trouble")
    parser.add_argument("--count", type=int, default=2000, help="so many games")
    parser.add_argument("--clocked-count", type=int, default=200, help="so many games with time trouble")
    parser.add_argument("--effort", help="in place of Ladya's default")
    parser.add_argument("--threads")
    args = parser.parse_args()
    options = [f"--{name}={value}" for name in ("effort", "threads") if (value := getattr(args, name))]
    games = spread_over_ratings(shuffled_games(args.games), args.count)
    clocked = spread_over_ratings(filter(has_time_trouble, shuffled_games(args.clocked_games)), args.clocked_count)
    fits = baselines(reviewed_sides(args.ladya, games, options), reviewed_sides(args.ladya, clocked, options))
    print(f"topic\tcases\tin_100_moves_at_{CENTRAL_RATING}\tfactor_for_{RATING_STEP}_points")
    for key, found in fits.items():
        print(f"{key}\t{found.cases}\t{100 * found.rate:.3g}\t{np.exp(found.slope):.2f}")


if __name__ == "__main__":
    main()
