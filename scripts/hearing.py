#!/usr/bin/env python3
"""Count how Ladya hears transcripts of moves, as transcribe_moves.py writes them. Needs `pip install chess`.

A row has the language, the FEN, the transcript, and the move, which is empty for a sentence that is no move.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import chess.pgn

from common.programs import find_program, output_of

ANSWERS = {
    "en": ["yes", "the first one", "the second one", "the third one", "the fourth one"],
    "ru": ["да", "первый вариант", "второй вариант", "третий вариант", "четвёртый вариант"],
}


def move_after(ladya: str, row: dict[str, str], *answer: str) -> str:
    """The first move of the saved game, once the transcript and the answer have been said."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "game.pgn"
        arguments = ["play", f"--lang={row['lang']}", "--skill=1", "--seed=1", f"--fen={row['fen']}", f"--pgn={path}"]
        output_of(ladya, *arguments, script="".join(f"{line}\n" for line in (row["transcript"], *answer)))
        path.touch()
        with path.open(encoding="utf-8") as file:
            game = chess.pgn.read_game(file)
    return next((move.uci() for move in game.mainline_moves()), "") if game else ""


def outcome(ladya: str, row: dict[str, str]) -> str:
    if played := move_after(ladya, row):
        return "played rightly" if played == row["move"] else "played wrongly"
    yes, *choices = ANSWERS[row["lang"]]
    if offered := move_after(ladya, row, yes):
        return "asked rightly" if offered == row["move"] else "asked wrongly"
    listed = [move for choice in choices if (move := move_after(ladya, row, choice))]
    if listed:
        return "asked among others" if row["move"] in listed else "asked wrongly"
    return "no move"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladya", type=find_program)
    parser.add_argument("transcripts", type=Path)
    parser.add_argument("--verbose", action="store_true", help="show each row that was not played rightly")
    args = parser.parse_args()
    counts: Counter[str] = Counter()
    with args.transcripts.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            found = outcome(args.ladya, row)
            counts[found] += 1
            if args.verbose and found != "played rightly":
                print(f"{found}: {row['transcript']} ({row['move']})")
    print(f"of {counts.total()}:", ", ".join(f"{count} {name}" for name, count in counts.most_common()))


if __name__ == "__main__":
    main()
