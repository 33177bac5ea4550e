#!/usr/bin/env python3
"""Write src/opening_names/theory.txt: the moves of named theory, with how often people play them.

The file is a tree, a move to each line: its ply, the move, and the games that have it in that position. A fourth
number marks the usual way to a name, and counts the games that get there. Needs `pip install chess`.
"""

import argparse
import csv
from collections.abc import Hashable
from pathlib import Path

from common.opening_tree import Line, OpeningTree, board_after, key_of

# With fewer games than this in the commonest order, the list's own order stands.
GAMES_FOR_AN_ORDER = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="a .pgn.gz")
    parser.add_argument("lists", nargs="+", type=Path, help="the .tsv files in data/openings of the crate esca")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    people = OpeningTree(args.games)

    lines: set[Line] = set()
    # For each name: the games that reach it, and its usual order. Some names have several positions.
    named: dict[str, tuple[int, Line]] = {}
    for path in args.lists:
        for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
            listed = tuple(word.rstrip("+#") for word in row["pgn"].split() if not word[0].isdigit())
            orders = people.orders[key_of(board_after(listed))]
            commonest = max([listed, *orders], key=lambda order: orders[order])
            usual = commonest if orders[commonest] >= GAMES_FOR_AN_ORDER else listed
            lines.update(line[:plies] for line in (listed, usual) for plies in range(1, len(line) + 1))
            known_games, known = named.get(row["name"], (-1, ()))
            if (orders.total(), -len(usual)) > (known_games, -len(known)):
                named[row["name"]] = (orders.total(), usual)

    keys = {line: key_of(board_after(line)) for line in [(), *lines]}
    shortest: dict[Hashable, Line] = {}
    for line in sorted(keys, key=lambda line: (len(line), line)):
        shortest.setdefault(keys[line], line)
    # A move that people play from one position of theory to a later one is theory too.
    for key, line in shortest.items():
        board = board_after(line)
        for san in people.moves[key]:
            board.push_san(san)
            if len(shortest.get(key_of(board), ())) > len(line):
                lines.add((*line, san))
            board.pop()

    marks = {line: f" {games}" for games, line in named.values()}
    rows = (
        f"{len(line)} {line[-1]} {people.moves[keys[line[:-1]]][line[-1]]}{marks.get(line, '')}\n"
        for line in sorted(lines)
    )
    args.out.write_text("".join(rows))


if __name__ == "__main__":
    main()
