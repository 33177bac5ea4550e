"""How people's games began: by order of moves, and by position."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

import chess

PLIES = 30
# A move, and Lichess's score after it unless that is a mate.
MOVE = re.compile(r"\d+\.+ ([A-Za-z][\w=-]+)[+#!?]*(?: \{ \[%eval (-?[\d.]+)\])?")
Line = tuple[str, ...]


def key_of(board: chess.Board) -> Hashable:
    return board.epd()


def board_after(line: Line) -> chess.Board:
    board = chess.Board()
    for san in line:
        board.push_san(san)
    return board


@dataclass
class Node:
    games: int = 0
    pawns_for_white: float | None = None
    children: dict[str, "Node"] = field(default_factory=dict)


class OpeningTree:
    """Moves are in standard notation without marks. An order of moves that only one game has is cut short."""

    def __init__(self, path: str) -> None:
        self.moves: dict[Hashable, Counter[str]] = defaultdict(Counter)
        self.orders: dict[Hashable, Counter[Line]] = defaultdict(Counter)
        self.pawns_for_white: dict[Hashable, float] = {}
        root = Node()
        with gzip.open(path, "rt") as file:
            for movetext in (line for line in file if line.startswith("1. ")):
                node = root
                for san, score in MOVE.findall(movetext)[:PLIES]:
                    node = node.children.setdefault(san, Node(pawns_for_white=float(score) if score else None))
                    node.games += 1
        self.walk(root, chess.Board(), ())

    def walk(self, node: Node, board: chess.Board, line: Line) -> None:
        key = key_of(board)
        self.orders[key][line] += node.games
        if node.pawns_for_white is not None:
            self.pawns_for_white[key] = node.pawns_for_white
        for san, child in node.children.items():
            self.moves[key][san] += child.games
            if node.games != 1:
                board.push_san(san)
                self.walk(child, board, (*line, san))
                board.pop()
