"""Running `ladya review` on games, and reading its table."""

import csv
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import chess.pgn

# One move, by the columns of `--table`.
Row = dict[str, str]
ERROR_MARKS = ("?", "??")


def review(ladya: str, texts: Iterable[str], *options: str) -> str:
    """What the review prints for games in PGN."""
    command = [ladya, "review", "--lang=en", *options]
    pgn = "\n\n".join(texts)
    return subprocess.run(command, input=pgn, encoding="utf-8", stdout=subprocess.PIPE, check=True).stdout


def table(ladya: str, texts: Iterable[str], *options: str) -> list[Row]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "moves.tsv")
        review(ladya, texts, f"--table={path}", *options)
        return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def bare(game: chess.pgn.Game) -> str:
    """Its PGN without comments, glyphs and variations."""
    return game.accept(chess.pgn.StringExporter(comments=False, variations=False))
