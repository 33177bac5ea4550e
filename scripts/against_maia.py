#!/usr/bin/env python3
"""Play levels against the three Maia networks, and give the Lichess rapid rating that each level's results imply.

Maia plays its likeliest move, as its Lichess bots do, so their ratings are the anchors. Games are kept in FOLDER: a
rerun plays only what is missing. Needs `pip install chess numpy`, and the networks in the folder MAIA_NETWORKS.
"""

import argparse

from common.ladder import MAIA_BOTS, MAIA_LEVELS, add_match_arguments, fit, imitated, play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_match_arguments(parser)
    parser.add_argument("--levels", type=int, nargs="+", default=MAIA_LEVELS)
    parser.add_argument("--games", type=int, default=200, help="for each pair")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    rows = ["| level | imitates | Maia 1100 | Maia 1500 | Maia 1900 | implied rating |", "|---" * 6 + "|"]
    for level in args.levels:
        pairings = [play(args, str(level), maia, args.games) for maia in MAIA_BOTS]
        anchors = {pairing.second: bot for pairing, bot in zip(pairings, MAIA_BOTS.values(), strict=True)}
        rating, margin = fit(pairings, anchors)[pairings[0].first]
        scores = " | ".join(f"{100 * pairing.score:.1f}%" for pairing in pairings)
        rows.append(f"| {level} | {imitated(level)} | {scores} | {rating:.0f} ± {margin:.0f} |")
    print(*rows, sep="\n")


if __name__ == "__main__":
    main()
