#!/usr/bin/env python3
"""The first Maia networks as a UCI engine with no search, as their Lichess bots run. Needs `pip install chess numpy`.

`UCI_Elo` picks the nearest network in the folder named by MAIA_NETWORKS.
It plays the likeliest move, or draws one if `Sample` is on.
`policy` prints the chance of every move.
"""

import collections
import functools
import gzip
import os
import pathlib
import struct
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"
import chess
import numpy as np

NETWORKS = pathlib.Path(os.environ.get("MAIA_NETWORKS", "maia"))
RATINGS = (1100, 1500, 1900)
LINES = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
Fields = dict[int, list[bytes]]
Layer = tuple[np.ndarray, np.ndarray]


def fields(data: bytes) -> Fields:
    """The fields of one protobuf message, by number."""
    found: Fields = collections.defaultdict(list)
    at = 0

    def varint() -> int:
        nonlocal at
        value = shift = 0
        while True:
            value, shift, at = value | (data[at] & 127) << shift, shift + 7, at + 1
            if data[at - 1] < 128:
                return value

    while at < len(data):
        number, kind = divmod(varint(), 8)
        if kind == 0:
            varint()
            continue
        size = varint() if kind == 2 else {1: 8, 5: 4}[kind]
        found[number].append(data[at : at + size])
        at += size
    return found


def numbers(message: bytes) -> np.ndarray:
    layer = fields(message)
    low, high = (struct.unpack("<f", layer[number][0])[0] for number in (1, 2))
    return np.asarray(np.frombuffer(layer[3][0], "<u2") / 65535 * (high - low) + low, np.float32)


def convolution(message: bytes) -> Layer:
    """Weights and biases, with batch normalisation folded in."""
    block = {number: numbers(values[0]) for number, values in fields(message).items()}
    bias = block[2] if 2 in block else np.zeros_like(block[3])
    scale = np.ones_like(bias)
    if 3 in block:
        scale = block[5] / np.sqrt(block[4] + 1e-5)
        bias = (bias - block[3]) * scale + block[6]
    return block[1].reshape(len(bias), -1) * scale[:, None], bias[:, None]


def convolve(layer: Layer, planes: np.ndarray) -> np.ndarray:
    padded = np.zeros((len(planes), 10, 10), np.float32)
    padded[:, 1:9, 1:9] = planes.reshape(-1, 8, 8)
    return layer[0] @ np.lib.stride_tricks.sliding_window_view(padded, (8, 8), (1, 2)).reshape(-1, 64) + layer[1]


class Network:
    def __init__(self, rating: int) -> None:
        weights = fields(fields(gzip.decompress((NETWORKS / f"maia-{rating}.pb.gz").read_bytes()))[10][0])
        self.first, self.head, self.last = (convolution(weights[number][0]) for number in (1, 11, 3))
        self.blocks = [
            (
                convolution(block[1][0]),
                convolution(block[2][0]),
                [numbers(fields(block[3][0])[n][0]) for n in (1, 2, 3, 4)],
            )
            for block in map(fields, weights[2])
        ]

    def chances(self, board: chess.Board) -> dict[chess.Move, float]:
        x = np.maximum(convolve(self.first, encode(board)), 0)
        for one, two, (w1, b1, w2, b2) in self.blocks:
            y = convolve(two, np.maximum(convolve(one, x), 0))
            squeezed = np.maximum(w1.reshape(len(b1), -1) @ y.mean(1) + b1, 0)
            gate, shift = (w2.reshape(len(b2), -1) @ squeezed + b2).reshape(2, -1, 1)
            x = np.maximum(y / (1 + np.exp(-gate)) + shift + x, 0)
        policy = convolve(self.last, np.maximum(convolve(self.head, x), 0))
        moves = list(board.legal_moves)
        logits = np.array([policy[slot(board, move)] for move in moves], np.float64)
        odds = np.exp(logits - logits.max())
        return dict(zip(moves, odds / odds.sum(), strict=False))


def encode(board: chess.Board) -> np.ndarray:
    """Leela's 112 planes: the last eight positions as the mover sees them, then rights, colour and counters."""
    us, past, masks = board.turn, board.copy(), np.zeros(112, "<u8")
    for step in range(8):
        for index, (color, role) in enumerate((color, role) for color in (us, not us) for role in chess.PIECE_TYPES):
            masks[13 * step + index] = past.pieces_mask(role, color)
        masks[13 * step + 12] = chess.BB_ALL * past.is_repetition(2)
        if past.move_stack:
            past.pop()
        elif past.board_fen() == chess.STARTING_BOARD_FEN:
            break
    planes = (
        np.unpackbits((masks if us else masks.byteswap()).view(np.uint8), bitorder="little")
        .reshape(112, 64)
        .astype(np.float32)
    )
    rights = [
        has(color)
        for color in (us, not us)
        for has in (board.has_queenside_castling_rights, board.has_kingside_castling_rights)
    ]
    planes[104:] = np.array([*rights, not us, board.halfmove_clock, 0, 1], np.float32)[:, None]
    return planes


def slot(board: chess.Board, move: chess.Move) -> tuple[int, int]:
    origin, target = (
        square if board.turn else chess.square_mirror(square) for square in (move.from_square, move.to_square)
    )
    if board.is_castling(move):
        target = chess.H1 if target > origin else chess.A1
    return plane(target % 8 - origin % 8, target // 8 - origin // 8, move.promotion), origin


def plane(dx: int, dy: int, promotion: chess.PieceType | None) -> int:
    if promotion in (chess.ROOK, chess.BISHOP, chess.QUEEN):
        return 64 + 3 * (dx + 1) + [chess.ROOK, chess.BISHOP, chess.QUEEN].index(promotion)
    if (dx, dy) in JUMPS:
        return 56 + JUMPS.index((dx, dy))
    steps = max(abs(dx), abs(dy))
    return 7 * LINES.index((dx // steps, dy // steps)) + steps - 1


network = functools.cache(Network)


def nearest(rating: int) -> int:
    return min(RATINGS, key=lambda near: abs(near - rating))


def main() -> None:
    board, rating, sample, dice = chess.Board(), 1500, False, np.random.default_rng()
    for words in map(str.split, sys.stdin):
        match words:
            case ["uci"]:
                print("id name Maia\noption name UCI_Elo type spin default 1500 min 1100 max 1900")
                print(
                    "option name UCI_LimitStrength type check default true\n"
                    "option name Sample type check default false\nuciok"
                )
            case ["isready"]:
                print("readyok")
            case ["setoption", "name", "UCI_Elo", "value", value]:
                rating = nearest(int(value))
            case ["setoption", "name", "Sample", "value", value]:
                sample = value == "true"
            case ["position", *rest]:
                start, _, moves = " ".join(rest).partition("moves")
                board = chess.Board(start[4:].strip()) if rest[0] == "fen" else chess.Board()
                for move in moves.split():
                    board.push_uci(move)
            case ["go", *_]:
                chances = network(rating).chances(board)
                best = (
                    list(chances)[dice.choice(len(chances), p=list(chances.values()))]
                    if sample
                    else max(chances, key=chances.__getitem__)
                )
                print(f"info depth 1 score cp 0 pv {best}\nbestmove {best}")
            case ["policy"]:
                chances = network(rating).chances(board)
                print(
                    "policy",
                    *(f"{move} {chances[move]:.6f}" for move in sorted(chances, key=chances.__getitem__, reverse=True)),
                )
            case ["quit"]:
                return
        sys.stdout.flush()


if __name__ == "__main__":
    main()
