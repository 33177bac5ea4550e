#!/usr/bin/env python3
"""Run an engine through test suites: tactics, mates, and bare-king endings. Needs `pip install chess`."""

import argparse
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import chess.syzygy

from uci_client import find_program

Engine = chess.engine.SimpleEngine


def tactics(engine: Engine, limit: chess.engine.Limit, args: argparse.Namespace) -> bool:
    """Count the positions of an EPD file in which the engine plays a `bm` move."""
    lines = args.file.read_text().splitlines()
    solved = 0
    for line in lines:
        board, operations = chess.Board.from_epd(line)
        best = operations["bm"]
        if isinstance(best, list) and engine.play(board, limit, game=line).move in best:
            solved += 1
        else:
            print("missed", line)
    print(f"{solved} of {len(lines)} solved")
    return True


def mate_fault(board: chess.Board, claimed: int, true: int, line: list[chess.Move]) -> str | None:
    if claimed * true < 0:
        return "for the wrong side"
    if abs(claimed) < abs(true):
        return "too short"
    end = board.copy()
    for move in line:
        end.push(move)
    plies = 2 * claimed - 1 if claimed > 0 else -2 * claimed
    return None if end.is_checkmate() and len(line) == plies else "with a PV that does not show it"


def mates(engine: Engine, limit: chess.engine.Limit, args: argparse.Namespace) -> bool:
    """Check every mate that the engine claims against an EPD file's `bm #N`."""
    lines = args.file.read_text().splitlines()
    found = shortest = faults = 0
    for line in lines:
        fen, _, rest = line.partition(" bm #")
        board, true, claimed = chess.Board(fen), int(rest.split(";")[0]), None
        with engine.analysis(board, limit, game=line) as analysis:
            for info in analysis:
                claimed = info["score"].relative.mate() if "score" in info else claimed
                if claimed is not None and (fault := mate_fault(board, claimed, true, info.get("pv", []))):
                    faults += 1
                    print(f"mate {claimed} claimed {fault}: {line}")
        found += claimed is not None
        shortest += claimed == true
    print(f"{found} of {len(lines)} mates found, {shortest} at their true length; {faults} false claims")
    return faults == 0


def won_positions(piece: chess.PieceType) -> Iterator[chess.Board]:
    rng = random.Random(piece)
    pieces = [
        chess.Piece(chess.KING, chess.WHITE),
        chess.Piece(piece, chess.WHITE),
        chess.Piece(chess.KING, chess.BLACK),
    ]
    while True:
        board = chess.Board.empty()
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, 3), pieces, strict=True)))
        if board.is_valid():
            yield board


def best_defence(board: chess.Board, tables: chess.syzygy.Tablebase) -> chess.Move:
    """Without pawns or captures, the distance to zeroing is the distance to mate."""

    def resistance(move: chess.Move) -> float:
        board.push(move)
        plies = 0 if board.is_repetition(3) else tables.probe_dtz(board)
        board.pop()
        return plies or float("inf")

    return max(board.legal_moves, key=resistance)


def endings(engine: Engine, limit: chess.engine.Limit, args: argparse.Namespace) -> bool:
    """Play K+Q and K+R against a defender who follows the Syzygy tables in a folder."""
    with chess.syzygy.open_tablebase(str(args.file)) as tables:
        for piece in (chess.QUEEN, chess.ROOK):
            lengths = []
            for _, board in zip(range(args.tries), won_positions(piece), strict=False):
                while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition(3)):
                    move = engine.play(board, limit, game=id(board)).move if board.turn else best_defence(board, tables)
                    board.push(move or chess.Move.null())
                lengths += [board.fullmove_number] if board.is_checkmate() else []
            mean = sum(lengths) / max(1, len(lengths))
            print(f"{chess.piece_name(piece)}: {len(lengths)} of {args.tries} won, in {mean:.1f} moves on average")
    return True


def main() -> int:
    suites = {suite.__name__: suite for suite in (tactics, mates, endings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=suites, help=" ".join(f"{name}: {s.__doc__}" for name, s in suites.items()))
    parser.add_argument("engine", type=find_program)
    parser.add_argument("file", type=Path)
    parser.add_argument("--seconds", type=float, help="for each move (default 1, unless --nodes is given)")
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--level", type=int, help="Ladya's Skill Level")
    parser.add_argument("--tries", type=int, default=200, help="for each ending")
    args = parser.parse_args()
    if not args.file.exists():
        parser.error(f"{args.file} does not exist")
    limit = chess.engine.Limit(time=args.seconds or (None if args.nodes else 1), nodes=args.nodes)
    with Engine.popen_uci(args.engine) as engine:
        engine.configure({"Skill Level": args.level} if args.level else {})
        return 0 if suites[args.suite](engine, limit, args) else 1


if __name__ == "__main__":
    sys.exit(main())
