"""Finding programs, and talking to an engine line by line, for commands and timings that python-chess cannot give."""

import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parents[2]
RELEASE_BUILD = ROOT / "target/release/ladya"
# The first moves of a game of each level against itself, which the tests replay.
SEEDED_GAMES = ROOT / "tests/cases/seeded_games.tsv"
GAMES_SEED = 2026


def find_program(name: str) -> str:
    """A program on PATH, in Debian's games folder, or at the given path."""
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    if found is None:
        raise SystemExit(f"{name} is not on PATH and is not the path of a program")
    return found


def output_of(program: str | Path, *arguments: str | Path, script: str = "") -> str:
    command = [find_program(str(program)), *arguments]
    return subprocess.run(command, input=script, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def peak_megabytes(pid: int) -> str:
    status = Path(f"/proc/{pid}/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(found[1]) / 1024:.0f}" if found else "?"


class Engine:
    def __init__(self, program: str, options: Mapping[str, object] | None = None) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        settings = "".join(f"setoption name {name} value {value}\n" for name, value in (options or {}).items())
        self.ask(f"uci\n{settings}isready", "readyok")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def ask(self, commands: str, last_word: str) -> list[str]:
        """Sends commands, and returns the replies up to and including the one that starts with `last_word`."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(commands + "\n")
        replies = []
        for line in self.process.stdout:
            replies.append(line.strip())
            if line.startswith(last_word):
                return replies
        raise SystemExit(f"{self.process.args!r} ended before saying {last_word}")
