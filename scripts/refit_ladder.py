#!/usr/bin/env python3
"""Refit the model of human choice after a change to the network or the search, and measure the ladder again.

It writes src/skill/model.bin, tests/cases/seeded_games.tsv, and the table and chart of docs/levels.md, and prints the
other figures of that page. DATA holds games/, maia/ and syzygy/, as docs/training.md lists them. Matches and training
are kept in FOLDER, so a rerun resumes; use a new folder for each change. Needs `pip install chess numpy`.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from against_maia import maia_anchors
from calibrate import add_match_arguments
from match import RELEASE_BUILD
from uci_client import Engine

ROOT = Path(__file__).resolve().parent.parent
SEEDED_GAMES = ROOT / "tests/cases/seeded_games.tsv"
SEED, SEEDED_PLIES = 2026, 40


def build() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked", "--features", "train"], cwd=ROOT, check=True)


def refit(args: argparse.Namespace) -> None:
    games, model = args.data / "games", args.folder / "model.bin"
    if not model.exists():
        build()
        command = [str(RELEASE_BUILD), "train", "imitate", "--out", str(model), "--threads", str(args.concurrency)]
        command += [f"{games}/{name}.pgn.gz" for name in ("rapid-train", "more", "ends")]
        command += ["--other-pool", f"{games}/2013-01.pgn.gz"]
        subprocess.run(command + (["--epochs", str(args.epochs)] if args.epochs else ["--keep-intuition"]), check=True)
    shutil.copy(model, ROOT / "src/skill/model.bin")
    build()


def seeded_game(ladya: str, level: int) -> str:
    moves: list[str] = []
    with Engine(ladya, {"Skill Level": level, "Seed": SEED}) as engine:
        for _ in range(SEEDED_PLIES):
            move = engine.ask(f"position startpos moves {' '.join(moves)}\ngo", "bestmove")[-1].split()[1]
            if move in ("0000", "(none)"):
                break
            moves.append(move)
    return f"{level}\t{' '.join(moves)}\n"


def record_seeded_games(ladya: str) -> None:
    """Levels 1 and 2 never change, so their rows are kept."""
    frozen = SEEDED_GAMES.read_text().splitlines(keepends=True)[:2]
    SEEDED_GAMES.write_text("".join(frozen + [seeded_game(ladya, level) for level in range(3, 20)]))


def measure(args: argparse.Namespace) -> list[str]:
    """Returns the scripts that missed their targets."""
    ladya, test, syzygy = args.ladya, args.data / "games/rapid-test.pgn.gz", args.data / "syzygy"
    matches = [args.folder, "--ladya", ladya, "--openings", args.openings, "--runner", args.runner]
    matches += ["--concurrency", args.concurrency]
    runs = {
        "human_odds": [ladya, test],
        "human_profile": [ladya, test, "--judged", 3000],
        "human_openings": [ladya, test],
        "human_habits": [ladya, test],
        "human_pace": [ladya, args.data / "games/clocks.pgn.gz"],
        "game_blunders": [ladya, test],
        "technique": [ladya, syzygy],
        "positions": [ladya, ROOT / "tests/cases/positions.tsv", syzygy],
        "against_maia": matches,
        # The games against Maia are in the folder by now, and fix the scale.
        "calibrate": [*matches, "--write", ROOT / "docs", "--tc", "1+0.01", *maia_anchors()],
    }
    environment, missed = {**os.environ, "MAIA_NETWORKS": str(args.data.resolve() / "maia")}, []
    for name, arguments in runs.items():
        print(f"\n{name}.py", flush=True)
        command = [sys.executable, f"{ROOT}/scripts/{name}.py", *map(str, arguments)]
        if subprocess.run(command, env=environment, check=False).returncode != 0:
            missed.append(name)
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_match_arguments(parser)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--epochs", type=int, help="train intuition anew too, as after a change to its features")
    parser.add_argument("--measure-only", action="store_true", help="leave the model as it is")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    if not args.measure_only:
        refit(args)
    record_seeded_games(args.ladya)
    if missed := measure(args):
        sys.exit(f"these missed their targets or failed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
