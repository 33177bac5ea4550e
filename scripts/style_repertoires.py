#!/usr/bin/env python3
"""Write src/skill/style_repertoires.txt: each character's openings, as people play them.

The main lines below are our choice. Against every other reply that people play, a character keeps to a move of those
lines, if people play it there too and it loses nothing. Needs `pip install chess`.
"""

import argparse
from collections.abc import Hashable, Iterator
from pathlib import Path

import chess

from common.opening_tree import Line, OpeningTree, board_after, key_of

LAST_PLY = 10
FEWEST_GAMES = 8
LEAST_SHARE = 0.04
MOST_PAWNS_LOST = 0.4

# The first line to reach a position decides the move there.
MAIN_LINES = {
    "attacker white": "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5, e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4, e4 c5 Nc3 Nc6 f4, e4 c5 Nc3 d6 f4,"
    "e4 e6 d4 d5 Nc3, e4 c6 d4 d5 e5 Bf5 h4, e4 d5 exd5 Qxd5 Nc3, e4 d6 d4 Nf6 Nc3 g6 f4, e4 Nf6 e5",
    "attacker black": "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6, d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O, c4 Nf6, Nf3 Nf6",
    "gambiteer white": "e4 e5 d4 exd4 c3 dxc3 Bc4, e4 c5 d4 cxd4 c3 dxc3 Nxc3, e4 e6 Nf3 d5 e5 c5 b4,"
    "e4 c6 d4 d5 Nc3 dxe4 f3, e4 d5 d4 dxe4 Nc3 Nf6 f3, e4 Nf6 Nc3",
    "gambiteer black": "e4 e5 Nf3 d5 exd5 e4, e4 e5 Nf3 d5 Nxe5 Bd6, e4 e5 f4 d5, e4 e5 Bc4 Nf6, e4 e5 Nc3 Nf6,"
    "d4 d5 c4 e5 dxe5 d4, d4 d5 Bf4 c5, d4 d5 Nf3 c5, c4 e5, Nf3 d5, f4 e5 fxe5 d6",
    "solid white": "d4 d5 Bf4 Nf6 e3 e6 Nf3 c5 c3, d4 Nf6 Bf4 g6 e3 Bg7 Nf3, d4 e6 Bf4, d4 c5 c3, d4 e5 dxe5",
    "solid black": "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5, e4 c6 d4 d5 e5 Bf5 Nf3 e6, e4 c6 d4 d5 exd5 cxd5,"
    "d4 d5 c4 c6 Nf3 Nf6 Nc3 e6, c4 c6, Nf3 d5",
    "trader white": "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6, e4 e5 Nf3 d6 d4, e4 c5 Nf3 d6 Bb5 Bd7 Bxd7, e4 c5 Nf3 Nc6 Bb5,"
    "e4 e6 d4 d5 exd5, e4 c6 d4 d5 exd5, e4 d5 exd5, e4 d6 d4 Nf6 Nc3 e5 dxe5 dxe5 Qxd8",
    "trader black": "e4 e6 d4 d5 Nc3 dxe4, e4 e6 d4 d5 Nd2 dxe4, e4 e6 d4 d5 e5 c5, e4 e6 d4 d5 exd5 exd5,"
    "d4 d5 c4 dxc4 Nf3 Nf6, d4 d5 Bf4 e6 e3 Bd6, c4 e6, Nf3 d5",
    "pusher white": "d4 d5 c4 e6 Nc3, d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 f4, d4 d5 c4 dxc4 e4, d4 c5 d5, d4 e5 dxe5",
    "pusher black": "e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 e5, e4 c5 c3 d5, d4 f5 c4 Nf6 Nc3 e6, c4 f5, Nf3 d5",
}


def lines_of(people: OpeningTree, color: chess.Color, main_lines: list[Line]) -> Iterator[Line]:
    chosen: dict[Hashable, str] = {}
    replies: set[Line] = set()
    for line in main_lines:
        for ply, san in enumerate(line):
            board = board_after(line[:ply])
            if not people.moves[key_of(board)][san]:
                raise SystemExit(f"nobody plays {' '.join(line[: ply + 1])}")
            if board.turn == color:
                chosen.setdefault(key_of(board), san)
            else:
                replies.add(line[: ply + 1])
    favourites = set(chosen.values())

    def is_sound(line: Line, san: str) -> bool:
        before, after = (people.pawns_for_white.get(key_of(board_after(moves))) for moves in (line, (*line, san)))
        return before is not None and after is not None and (before - after) * (1 if color else -1) <= MOST_PAWNS_LOST

    def grow(line: Line) -> Iterator[Line]:
        board = board_after(line)
        played = people.moves[key_of(board)]
        common = [san for san, games in played.most_common() if games >= FEWEST_GAMES and len(line) < LAST_PLY]
        if board.turn != color:
            for san in sorted(san for san in played if san in common or (*line, san) in replies):
                yield from grow((*line, san))
            return
        usual = (san for san in common if san in favourites and played[san] >= LEAST_SHARE * played.total())
        if own := chosen.get(key_of(board)) or next((san for san in usual if is_sound(line, san)), None):
            yield from list(grow((*line, own))) or [(*line, own)]

    return grow(())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="a .pgn.gz with [%%eval] comments")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    people = OpeningTree(args.games)
    rows = []
    for owner, text in MAIN_LINES.items():
        main_lines = [tuple(line.split()) for line in text.split(",")]
        rows += [f"{owner} {' '.join(line)}\n" for line in lines_of(people, owner.endswith("white"), main_lines)]
    args.out.write_text("".join(rows))


if __name__ == "__main__":
    main()
