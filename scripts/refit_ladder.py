#!/usr/bin/env python3
"""Refit levels 3 to 19 after a change to the network or the search, and measure the ladder again.

It writes the memory of openings, the model, the rule, the pace and the characters' costs in src/skill,
tests/cases/seeded_games.tsv, and the table and chart of docs/levels.md, and prints the other figures of that page.
DATA holds games/, maia/ and syzygy/, as docs/training.md lists them. Matches and training
are kept in FOLDER, so a rerun resumes; use a new folder for each change. Needs `pip install chess numpy`.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from common.ladder import MAIA_BOTS, MAIA_LEVELS, add_match_arguments
from common.programs import GAMES_SEED, RELEASE_BUILD, ROOT, SEEDED_GAMES, Engine

SEEDED_PLIES = 40
MAIA_GAMES = 40
# These counts hold back the same games of rapid-train, among all the rated files and in that file alone.
HELD_BACK_OF_RATED = 3600
HELD_BACK_OF_RAPID = 2650


def build() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked", "--features", "train"], cwd=ROOT, check=True)


def refit(args: argparse.Namespace) -> None:
    """Each part is fitted with the earlier ones built in."""
    games = {path.name.removesuffix(".pgn.gz"): str(path) for path in (args.data / "games").glob("*.pgn.gz")}
    rated = [games[name] for name in ("rapid-train", "more", "ends", "2017", "mixed")]
    train = [str(RELEASE_BUILD), "train"]
    threads = ["--threads", str(args.concurrency)]
    imitate = [*train, "imitate", *threads]
    both_pools = [*rated, "--held-back", str(HELD_BACK_OF_RATED), "--other-pool", games["2013-01"]]
    # Each step has a name for its result, the file that this replaces, and a command.
    steps = [("openings", "opening_memory.bin", [*train, "openings", *threads, *both_pools])]
    if args.epochs:
        steps.append(("people", "model.bin", [*imitate, *both_pools, "--epochs", str(args.epochs)]))
    calculation = [games["rapid-train"], "--keep-intuition", "--held-back", str(HELD_BACK_OF_RAPID)]
    clocked = [train[0], games["clocks"], games["mixed"]]
    steps += [
        ("calculation", "model.bin", [*imitate, *calculation]),
        ("rule", "rule.json", [*train, "rule", *threads, "--games-each", str(args.games_each)]),
        ("pace", "pace.json", [sys.executable, f"{ROOT}/scripts/fit_pace.py", *clocked]),
        ("haste", "haste.json", [sys.executable, f"{ROOT}/scripts/fit_haste.py", *clocked]),
        ("styles", "style_costs.json", [*train, "styles", *threads, "--games-each", str(args.style_games)]),
    ]
    if args.keep_model:
        steps = [step for step in steps if not step[1].endswith(".bin")]
    for step, name, command in steps:
        result = args.folder / f"{step}-{name}"
        if not result.exists():
            build()
            draft = args.folder / f"draft-{result.name}"
            subprocess.run([*command, "--out", draft], check=True)
            draft.replace(result)
        shutil.copy(result, ROOT / "src/skill" / name)
    build()


def seeded_game(ladya: str, level: int) -> str:
    moves: list[str] = []
    with Engine(ladya, {"Skill Level": level, "Seed": GAMES_SEED}) as engine:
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
    anchors = [f"--anchor={maia}:{bot}:{','.join(map(str, MAIA_LEVELS))}" for maia, bot in MAIA_BOTS.items()]
    runs = {
        "human_games": [ladya, test, "--count", 300, "--concurrency", args.concurrency],
        "human_odds": [ladya, test],
        "human_profile": [ladya, test, "--judged", 3000],
        "human_openings": [ladya, test],
        "human_habits": [ladya, test],
        "technique": [ladya, syzygy],
        "positions": [ladya, ROOT / "tests/cases/positions.tsv", syzygy],
        "against_maia": [*matches, "--games", MAIA_GAMES],
        # The games against Maia are in the folder by now, and fix the scale.
        "calibrate": [*matches, "--write", ROOT / "docs", "--tc", "1+0.01", "--leap-games", 0, *anchors],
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
    parser.add_argument("--games-each", type=int, default=1000, help="to fit the rule at each of its ratings")
    parser.add_argument("--style-games", type=int, default=400, help="to fit each character at each of three ratings")
    parser.add_argument("--keep-model", action="store_true", help="and its memory, as after a change to the rule alone")
    parser.add_argument("--measure-only", action="store_true", help="fit nothing")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    if not args.measure_only:
        refit(args)
    record_seeded_games(args.ladya)
    if missed := measure(args):
        sys.exit(f"these missed their targets or failed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
