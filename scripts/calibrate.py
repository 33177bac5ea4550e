#!/usr/bin/env python3
"""Play the ladder, fit one rating to each level from all results at once, and write the table and the chart.

Each level plays the one below it, and the one three below. An anchor is an outside engine of known rating, which plays
the levels given after it and so fixes the scale. Games are kept in FOLDER: a rerun plays only what is missing.

    scripts/calibrate.py games --openings book.epd --anchor ./stash-v17.0:2281:16,17 --write docs
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from common.chart import chart
from common.ladder import Pairing, add_match_arguments, fit, imitated, play

LEVELS = range(1, 21)


def table(steps: dict[int, Pairing], leaps: dict[int, Pairing], ratings: dict[int, tuple[float, float]]) -> str:
    rows = [
        "| level | imitates | by its results | against the level below | won, drawn, lost | three below |",
        "|---" * 6 + "|",
    ]
    for level in LEVELS:
        rating = "{:.0f} ± {:.0f}".format(*ratings[level]) if level in ratings else ""
        score = outcomes = ""
        if level in steps:
            counts = Counter(steps[level].results)
            score, outcomes = f"{100 * steps[level].score:.1f}%", f"{counts[1]}, {counts[0.5]}, {counts[0]}"
        leap = f"{100 * leaps[level].score:.1f}%" if level in leaps else ""
        rows.append(f"| {level} | {imitated(level) or ''} | {rating} | {score} | {outcomes} | {leap} |")
    if not leaps:
        rows = [row[: row.rindex("|", 0, -1) + 1] for row in rows]
    return "\n".join(rows) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_match_arguments(parser)
    parser.add_argument("--games", type=int, default=400, help="for each step of the ladder")
    parser.add_argument(
        "--steps", type=int, nargs="+", default=LEVELS[1:], help="the upper levels of the steps to play"
    )
    parser.add_argument("--leap-games", type=int, default=400, help="against the level three below")
    parser.add_argument("--anchor", action="append", default=[], metavar="PROGRAM:RATING:LEVELS")
    parser.add_argument("--timed-games", type=int, default=40, help="for each pairing with an anchor or level 20")
    parser.add_argument("--tc", default="4+0.04", help="for anchors and level 20")
    parser.add_argument("--write", type=Path, metavar="DOCS", help="update levels.md and ladder.svg in this folder")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)

    steps = {
        n: play(args, str(n), str(n - 1), args.timed_games if n == 20 else args.games, args.tc) for n in args.steps
    }
    leaps = {n: play(args, str(n), str(n - 3), args.leap_games) for n in args.steps if 4 <= n < 20 and args.leap_games}
    # Level 20 wins nearly every game, which says too little of its rating to print one.
    pairings = [pairing for level, pairing in steps.items() if level != 20] + list(leaps.values())
    anchors = {}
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
    print(table(steps, leaps, ratings))
    if args.write:
        page = args.write / "levels.md"
        page.write_text(
            re.sub(r"\| level \| imitates \| by its .*\n(\|.*\n)*", table(steps, leaps, ratings), page.read_text())
        )
        (args.write / "ladder.svg").write_text(chart(ratings, {n: r for n in LEVELS if (r := imitated(n))}))


if __name__ == "__main__":
    main()
