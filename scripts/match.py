#!/usr/bin/env python3
"""Play a match between two engines or levels with cutechess-cli.

A player is a Ladya level (1 to 20) or a UCI program, with any options after commas:

    scripts/match.py 2 1 --games 1000
    scripts/match.py 20,Threads=2 glaurung --tc 4+0.04 --openings book.epd
    scripts/match.py ./new ./old --openings book.epd --games 20000 --sprt 0 10
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path

from common.matches import ADJUDICATION, engine_arguments, opening_arguments
from common.programs import RELEASE_BUILD, find_program


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("players", nargs=2, metavar="PLAYER")
    parser.add_argument("--games", type=int, default=100, help="played in pairs with colours reversed (default 100)")
    parser.add_argument("--tc", default="4+0.04", help="[MOVES/]SECONDS[+INCREMENT] (default 4+0.04)")
    parser.add_argument("--openings", type=Path, help="an .epd or .pgn book")
    parser.add_argument("--seed", type=int, default=1, help="for the choice of openings")
    parser.add_argument("--sprt", nargs=2, type=float, metavar=("ELO0", "ELO1"), help="stop when one is shown")
    parser.add_argument("--adjudicate", action="store_true", help="end games whose result both engines agree on")
    parser.add_argument("--chess960", action="store_true")
    parser.add_argument("--ponder", action="store_true")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--pgn", help="add the games to this file")
    parser.add_argument("--ladya", default=str(RELEASE_BUILD) if RELEASE_BUILD.exists() else "ladya")
    parser.add_argument("--runner", default="cutechess-cli", help="cutechess-cli or fastchess, by name or path")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    command = [find_program(args.runner)]
    for player in args.players:
        command += engine_arguments(player, args.ladya)
    command += ["-each", "proto=uci", f"tc={args.tc}", *(["ponder"] if args.ponder else [])]
    command += ["-games", "2", "-rounds", str((args.games + 1) // 2), "-repeat", "-srand", str(args.seed)]
    command += ["-concurrency", str(args.concurrency)]
    if args.openings:
        command += opening_arguments(args.openings)
    if args.sprt:
        command += ["-sprt", f"elo0={args.sprt[0]}", f"elo1={args.sprt[1]}", "alpha=0.05", "beta=0.05"]
    if args.adjudicate:
        command += ADJUDICATION.split()
    if args.chess960:
        command += ["-variant", "fischerandom"]
    if args.pgn:
        command += ["-pgnout", f"file={args.pgn}" if "fastchess" in Path(args.runner).name else args.pgn]
    print(shlex.join(command), flush=True)
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
