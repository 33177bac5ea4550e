#!/usr/bin/env python3
"""Play levels against the three Maia networks, and give the Lichess rapid rating that each level's results imply.

Maia plays its likeliest move, as its Lichess bots do, so their ratings are the anchors. Games are kept in FOLDER: a
rerun plays only what is missing. Needs `pip install chess numpy`, and the networks in the folder MAIA_NETWORKS.
"""

import argparse
from pathlib import Path

from calibrate import add_match_arguments, fit, imitated, play

MAIA = Path(__file__).resolve().with_name("maia.py")
# Each network's bot: its median Lichess rapid rating from May 2025 to August 2026, by Eirik0/lichess-bot-leaderboard.
BOT_RATINGS = {1100: 1551.0, 1500: 1640.0, 1900: 1717.0}
LEVELS = range(9, 15)


def maia_anchors() -> list[str]:
    """The same opponents, as arguments of calibrate.py."""
    levels = ",".join(map(str, LEVELS))
    return [f"--anchor={MAIA},UCI_Elo={net}:{bot}:{levels}" for net, bot in BOT_RATINGS.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_match_arguments(parser)
    parser.add_argument("--levels", type=int, nargs="+", default=LEVELS)
    parser.add_argument("--games", type=int, default=200, help="for each pair")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    rows = [
        f"| level | imitates | {' | '.join(f'Maia {net}' for net in BOT_RATINGS)} | implied rating |",
        "|---" * 6 + "|",
    ]
    for level in args.levels:
        pairings = [play(args, str(level), f"{MAIA},UCI_Elo={net}", args.games) for net in BOT_RATINGS]
        anchors = {pairing.second: bot for pairing, bot in zip(pairings, BOT_RATINGS.values(), strict=True)}
        rating, margin = fit(pairings, anchors)[pairings[0].first]
        scores = " | ".join(f"{100 * pairing.score:.1f}%" for pairing in pairings)
        rows.append(f"| {level} | {imitated(level)} | {scores} | {rating:.0f} ± {margin:.0f} |")
    print(*rows, sep="\n")


if __name__ == "__main__":
    main()
