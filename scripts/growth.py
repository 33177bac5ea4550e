#!/usr/bin/env python3
"""Show how Ladya's processor time grows with the length of its input, and what input past a limit costs.

Every run has its data memory capped. Needs Linux and `pip install chess`.
"""

import argparse
import random
import resource
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import chess
import chess.pgn

from common.programs import find_program

MEMORY_CAP = 200 << 20
USUAL_PLIES = 100


def long_game(plies: int) -> chess.Board:
    """Random moves, with a capture or a pawn move only when the fifty-move rule is near."""
    board = chess.Board()
    rng = random.Random(1)
    while board.ply() < plies:
        moves = rng.sample(list(board.legal_moves), board.legal_moves.count())
        for move in sorted(moves, key=lambda move: board.is_zeroing(move) != (board.halfmove_clock > 60)):
            board.push(move)
            if not (board.is_check() or board.is_repetition(2) or board.is_stalemate()):
                break
            board.pop()
    return board


def cost(command: list[str], script: str) -> tuple[float, str]:
    """The processor time of a run in milliseconds, and the first thing that it says."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    before = spent()
    run = subprocess.run(
        command,
        input=script.encode(),
        capture_output=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
    )
    if run.returncode not in (0, 1):
        raise SystemExit(f"{command} ended with {run.returncode}: {run.stderr.decode()}")
    return spent() - before, (run.stderr + run.stdout).decode().partition("\n")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladya", type=find_program)
    ladya = parser.parse_args().ladya
    games = {scale: long_game(USUAL_PLIES * scale) for scale in (1, 10)}
    lines = {scale: f"position startpos moves {' '.join(map(str, games[scale].move_stack))}\n" for scale in games}
    records = {scale: f"{chess.pgn.Game.from_board(games[scale])}\n\n" for scale in games}

    with TemporaryDirectory() as folder:
        file = Path(folder) / "games.pgn"

        def play(record: str, script: str) -> tuple[float, str]:
            file.write_text(record)
            return cost([ladya, "play", "--lang=en", "--seed=1", f"--pgn={file}"], script)

        def read(games: str) -> tuple[float, str]:
            file.write_text(games)
            return cost([ladya], f"setoption name BookFile value {file}\n")

        def review(games: str) -> tuple[float, str]:
            file.write_text(games)
            return cost([ladya, "review", str(file), "--effort=1", "--threads=1", f"--html={folder}/page.html"], "")

        growing: dict[str, Callable[[int], tuple[float, str]]] = {
            "commands in a script": lambda n: cost([ladya, "--skill=2"], f"{lines[1]}go\n" * 1000 * n),
            "commands behind a search": lambda n: cost([ladya], "go infinite\n" + "isready\nd\nstop\n" * 1000 * n),
            "plies in a position, level 10": lambda n: cost([ladya, "--skill=10"], f"{lines[n]}go\n" * 200),
            "plies in a position, level 20": lambda n: cost([ladya], f"{lines[n]}go nodes 2000\n" * 200),
            "plies in a blindfold game": lambda n: play(records[n], "last moves\nwhat has been captured\n" * 50),
            "games in the saved file": lambda n: play(records[1] * 1000 * n, "repeat\n"),
            "games read from many lines": lambda n: read(records[1] * 1000 * n),
            "games read from one line": lambda n: read(records[1].replace("\n", " ") * 1000 * n),
            "commands in a comment": lambda n: review(f"1. e4 {{{'[%cal Ga1b2] ' * 30_000 * n}}} *"),
            "lines of a blindfold script": lambda n: play("", "e4\ntake back\n" * 50 * n),
        }
        for name, run in growing.items():
            usual, long = (min(run(scale)[0] for _ in range(3)) for scale in (1, 10))
            print(f"ten times the {name}: {usual:.0f} ms to {long:.0f} ms, {long / usual:.1f} times")

        for name, (milliseconds, answer) in {
            "a line of 300 MB": cost([ladya], "position startpos moves" + " e2e4" * 60_000_000),
            "300 MB behind an endless search": cost([ladya], "go infinite\n" + f"ucinewgame {'x' * 9989}\n" * 30_000),
            "Hash of 1000 MB": cost([ladya], "setoption name Hash value 1000\ngo depth 5\n"),
            "a phrase of 300 MB": play("", "e4 " * 100_000_000),
            "a saved file of 100 MB": play(" " * 100_000_000, ""),
            "eight games of a million variations": review(f"1. e4 {'(d4)' * 1_000_000} *\n\n" * 8),
            "a page of 400 MB of comments": review(
                "".join(f'[Round "{n}"]\n\n1. e4 {{{"word " * 800_000}}} *\n\n' for n in range(100))
            ),
        }.items():
            print(f"{name}: {milliseconds:.0f} ms; {answer[:110]}")


if __name__ == "__main__":
    main()
