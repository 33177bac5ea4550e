#!/usr/bin/env python3
"""Build Ladya for Windows and for ARM on x86-64 Linux, and try the builds under Wine and qemu.

Each must do just what a native build of the same commit does. They are optimised, as the release binaries are.
docs/openbench.md lists the programs that must be on PATH.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from common import cross, trials
from common.matches import engine_arguments, faults
from common.programs import RELEASE_BUILD, ROOT, find_program

MATCH_LEVELS = (2, 7, 13, 19, 20)
GAMES_A_ROUND = len(MATCH_LEVELS) * (len(MATCH_LEVELS) - 1)


def compare(trial: Callable[[str, Path], str], ladya: str, native: str) -> str:
    def outcome(program: str) -> list[str]:
        with TemporaryDirectory() as folder:
            return trial(program, Path(folder)).splitlines()

    lines = outcome(ladya)
    for number, (line, right) in enumerate(zip([*lines, None], [*outcome(native), None], strict=False), 1):
        trials.require(line == right, f"line {number} is {line!r}, and natively {right!r}")
    return lines[0] if len(lines) == 1 else f"{len(lines)} lines are the native build's"


def uci_cases(ladya: str) -> str:
    """The native test program holds the conversations, with this binary in place of its own."""
    command = ["cargo", "test", "--locked", "--all-features", "--test=outside", "conversations::"]
    subprocess.run(command, cwd=ROOT, env={**os.environ, "LADYA_UNDER_TEST": ladya}, check=True)
    return "all pass"


def test_suite() -> str:
    subprocess.run([*cross.WINDOWS_TESTS, "--no-fail-fast"], cwd=ROOT, check=True)
    return "all pass"


def match(ladya: str, runner: str, rounds: int) -> str:
    command = [runner, *(word for level in MATCH_LEVELS for word in engine_arguments(str(level), ladya))]
    command += ["nodes=2000", "-each", "tc=60+1", "-rounds", str(rounds), "-repeat", "-concurrency", "1"]
    with TemporaryDirectory() as folder:
        log = trials.trial_output(command, Path(folder), seconds=600 * rounds)
    games = log.count("Finished game")
    trials.require(games == rounds * GAMES_A_ROUND and not faults(log), f"{games} games, with {faults(log)}")
    return f"{games} games with no warning, forfeit or crash"


def try_build(ladya: str, args: argparse.Namespace, is_windows: bool) -> bool:
    compared: dict[str, Callable[[str, Path], str]] = {
        "bench": trials.bench,
        "seeded": trials.seeded_games,
        "play": trials.play,
        "review": trials.review,
        "board": trials.board,
        "tablebases": partial(trials.tablebases, tables=args.syzygy),
    }
    steps: dict[str, Callable[[], str]] = {
        name: partial(compare, trial, ladya, args.native) for name, trial in compared.items()
    }
    # The suite has the UCI cases in it.
    steps["tests"] = test_suite if is_windows else partial(uci_cases, ladya)
    if is_windows:
        steps["match"] = lambda: match(ladya, find_program(args.runner), args.rounds)
    failures = 0
    for name, step in steps.items():
        started = time.monotonic()
        try:
            verdict = "skipped" if name in args.skip else step()
        except (trials.Failure, subprocess.SubprocessError, OSError) as failure:
            failures += 1
            verdict = f"FAILED: {failure}"
        print(f"{Path(ladya).name}, {name}: {verdict} ({time.monotonic() - started:.0f} s)", flush=True)
    return failures == 0


def main() -> int:
    steps = ["bench", "seeded", "play", "review", "board", "tablebases", "tests", "match"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=["windows", "arm"])
    parser.add_argument("--skip", nargs="+", default=[], choices=steps, metavar="STEP", help=", ".join(steps))
    parser.add_argument("--native", type=find_program, default=str(RELEASE_BUILD), help="the build to compare with")
    parser.add_argument("--syzygy", type=Path, help="a folder with the three-piece tables")
    parser.add_argument("--runner", default="fastchess", help="by name or path")
    parser.add_argument("--rounds", type=int, default=5, help=f"of {GAMES_A_ROUND} games each (default 5)")
    parser.add_argument("--build-std", action="store_true", help="if Rust has rust-src, but no library for ARM")
    args = parser.parse_args()
    args.native = os.path.abspath(args.native)
    if args.syzygy is None and "tablebases" not in args.skip:
        parser.error("give --syzygy FOLDER, or --skip tablebases")

    passes = []
    if args.only != "arm":
        with cross.windows_build() as ladya:
            passes.append(try_build(ladya, args, is_windows=True))
    if args.only != "windows":
        passes.append(try_build(cross.arm_build(args.build_std), args, is_windows=False))
    return 0 if all(passes) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as failure:
        sys.exit(str(failure))
