#!/usr/bin/env python3
"""Play the ladder, fit one rating to each level from all results at once, and write the table and the chart.

Each level plays the one below it. An anchor is an outside engine of known rating, which plays the levels given
after it and so fixes the scale. Games are kept in FOLDER: a rerun plays only what is missing.

    scripts/calibrate.py games --openings book.epd --anchor ./stash-v17.0:2281:16,17 --write docs
"""

import argparse
import math
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ladder_chart import chart
from match import RELEASE_BUILD, engine_arguments, faults
from uci_client import find_program

LEVELS = range(1, 21)
ELO_PER_LOGIT = 400 / math.log(10)
# A clock that can pay for any level's look-ahead, so that only anchors and level 20 feel the time control.
AMPLE_CLOCK = "600+5"


@dataclass
class Pairing:
    first: str
    second: str
    results: list[float]  # for the first player

    @property
    def score(self) -> float:
        return sum(self.results) / len(self.results)


def read_results(path: Path, player: str) -> list[float]:
    text = path.read_text() if path.exists() else ""
    games = re.findall(r'\[White "([^"]*)"\].*?\[Result "([^"]*)"\]', text, re.DOTALL)
    points = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
    return [points[result] if white == player else 1 - points[result] for white, result in games if result in points]


def play(args: argparse.Namespace, first: str, second: str, games: int, tc: str = AMPLE_CLOCK) -> Pairing:
    """`tc` is for level 20 and for other engines."""
    engines = [engine_arguments(player, args.ladya) for player in (first, second)]
    names = [engine[2].removeprefix("name=") for engine in engines]
    path = args.folder / f"{names[0]}_{names[1]}.pgn"
    done = len(read_results(path, names[0]))
    if done < games:
        command = [find_program(args.runner)]
        for player, engine in zip((first, second), engines, strict=True):
            command += [*engine, f"tc={AMPLE_CLOCK if player.isdigit() and player != '20' else tc}"]
        command += ["-rounds", str((games - done + 1) // 2), "-repeat", "-concurrency", str(args.concurrency)]
        command += ["-openings", f"file={args.openings}", "format=epd", "order=random", "-srand", str(done + 1)]
        command += ["-pgnout", f"file={path}", "-config", f"outname={args.folder / 'runner.json'}"]
        command += ["-check-mate-pvs"]
        with path.with_suffix(".log").open("a") as log:
            if subprocess.run(command, stdout=log, stderr=log, check=False).returncode != 0:
                raise SystemExit(f"the match failed; {log.name} says why")
        # An anchor's own output may raise warnings.
        if second.isdigit() and (found := faults(path.with_suffix(".log").read_text())):
            raise SystemExit(f"{log.name} has {len(found)} faults. The first: {found[0]}")
    pairing = Pairing(names[0], names[1], read_results(path, names[0]))
    print(f"{names[0]} - {names[1]}: {100 * pairing.score:.1f}% of {len(pairing.results)}", flush=True)
    return pairing


def invert(matrix: list[list[float]]) -> list[list[float]]:
    """Gauss-Jordan elimination; a positive definite matrix needs no pivoting."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        rows[i] = [value / rows[i][i] for value in rows[i]]
        for j in range(size):
            if j != i:
                rows[j] = [value - rows[j][i] * pivot for value, pivot in zip(rows[j], rows[i], strict=True)]
    return [row[size:] for row in rows]


def fit(pairings: list[Pairing], anchors: dict[str, float]) -> dict[str, tuple[float, float]]:
    """Maximum-likelihood Elo ratings with 95% margins, by Newton's method. Each pairing gets one draw as a prior."""
    free = sorted({name for pairing in pairings for name in (pairing.first, pairing.second)} - set(anchors))
    start = sum(anchors.values()) / len(anchors)
    logits = {name: anchors.get(name, start) / ELO_PER_LOGIT for name in [*free, *anchors]}
    for _ in range(200):
        slopes, curvature = [0.0] * len(free), [[0.0] * len(free) for _ in free]
        for pairing in pairings:
            games, points = len(pairing.results) + 1, sum(pairing.results) + 0.5
            expected = 1 / (1 + math.exp(logits[pairing.second] - logits[pairing.first]))
            sides = [(free.index(n), sign) for n, sign in ((pairing.first, 1), (pairing.second, -1)) if n in free]
            for i, sign in sides:
                slopes[i] += sign * (points - games * expected)
                for j, other_sign in sides:
                    curvature[i][j] += sign * other_sign * games * expected * (1 - expected)
        covariance = invert(curvature)
        for name, row in zip(free, covariance, strict=True):
            logits[name] += max(-0.5, min(0.5, sum(a * b for a, b in zip(row, slopes, strict=True))))
    return {n: (logits[n] * ELO_PER_LOGIT, 1.96 * covariance[i][i] ** 0.5 * ELO_PER_LOGIT) for i, n in enumerate(free)}


def imitated(level: int) -> int | None:
    return 400 + 150 * (level - 3) if 3 <= level <= 19 else None


def table(steps: dict[int, Pairing], ratings: dict[int, tuple[float, float]]) -> str:
    rows = ["| level | imitates | by its results | against the level below | won, drawn, lost |", "|---" * 5 + "|"]
    for level in LEVELS:
        rating = "{:.0f} ± {:.0f}".format(*ratings[level]) if level in ratings else ""
        score = outcomes = ""
        if level in steps:
            counts = Counter(steps[level].results)
            score, outcomes = f"{100 * steps[level].score:.1f}%", f"{counts[1]}, {counts[0.5]}, {counts[0]}"
        rows.append(f"| {level} | {imitated(level) or ''} | {rating} | {score} | {outcomes} |")
    return "\n".join(rows) + "\n"


def add_match_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path)
    parser.add_argument("--openings", type=Path, required=True, help="an .epd book")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--ladya", default=str(RELEASE_BUILD))
    parser.add_argument("--runner", default="fastchess")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_match_arguments(parser)
    parser.add_argument("--games", type=int, default=400, help="for each step of the ladder")
    parser.add_argument(
        "--steps", type=int, nargs="+", default=LEVELS[1:], help="the upper levels of the steps to play"
    )
    parser.add_argument("--anchor", action="append", default=[], metavar="PROGRAM:RATING:LEVELS")
    parser.add_argument("--timed-games", type=int, default=40, help="for each pairing with an anchor or level 20")
    parser.add_argument("--tc", default="4+0.04", help="for anchors and level 20")
    parser.add_argument("--write", type=Path, metavar="DOCS", help="update levels.md and ladder.svg in this folder")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)

    steps = {
        n: play(args, str(n), str(n - 1), args.timed_games if n == 20 else args.games, args.tc) for n in args.steps
    }
    # Level 20 wins nearly every game, which says too little of its rating to print one.
    pairings, anchors = [pairing for level, pairing in steps.items() if level != 20], {}
    for anchor in args.anchor:
        program, rating, levels = anchor.rsplit(":", 2)
        anchors[Path(program).name] = float(rating)
        pairings += [play(args, level, program, args.timed_games, args.tc) for level in levels.split(",")]
    if sorted(steps) != list(range(min(steps), max(steps) + 1)):
        raise SystemExit("ratings need steps with no gap between them")
    if not anchors:
        print(f"With no anchor, {pairings[0].second} is taken as 0.")
    fitted = fit(pairings, anchors or {pairings[0].second: 0.0})
    ratings = {level: fitted[name] for level in LEVELS if (name := f"Ladya-{level}") in fitted}
    print(table(steps, ratings))
    if args.write:
        page = args.write / "levels.md"
        page.write_text(
            re.sub(r"\| level \| imitates \| by its .*\n(\|.*\n)*", table(steps, ratings), page.read_text())
        )
        (args.write / "ladder.svg").write_text(chart(ratings, {n: r for n in LEVELS if (r := imitated(n))}))


if __name__ == "__main__":
    main()
