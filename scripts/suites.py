#!/usr/bin/env python3
"""Run an engine through test suites: tactics, mates and endings. Needs `pip install chess`."""

import argparse
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
import chess.engine
import chess.syzygy

from common.programs import find_program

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
    tries = args.tries or 200
    with chess.syzygy.open_tablebase(str(args.file)) as tables:
        for piece in (chess.QUEEN, chess.ROOK):
            lengths = []
            for board in islice(won_positions(piece), tries):
                while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition(3)):
                    move = engine.play(board, limit, game=id(board)).move if board.turn else best_defence(board, tables)
                    board.push(move or chess.Move.null())
                lengths += [board.fullmove_number] if board.is_checkmate() else []
            mean = sum(lengths) / max(1, len(lengths))
            print(f"{chess.piece_name(piece)}: {len(lengths)} of {tries} won, in {mean:.1f} moves on average")
    return True


def random_endings(folder: Path) -> Iterator[chess.Board]:
    """Unfinished positions of up to four pieces. Each table is as likely as another, with either side ahead."""
    rng = random.Random(1)
    materials = sorted(path.stem for path in folder.glob("*.rtbw") if len(path.stem) <= len("KQvKR"))
    if not materials:
        raise SystemExit(f"{folder} has no .rtbw files of up to four pieces")
    while True:
        white, black = rng.sample(rng.choice(materials).split("v"), 2)
        pieces = [chess.Piece.from_symbol(symbol) for symbol in white + black.lower()]
        board = chess.Board.empty()
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, len(pieces)), pieces, strict=True)))
        board.turn = rng.choice(chess.COLORS)
        if board.is_valid() and not board.is_game_over():
            yield board


def draws(engine: Engine, limit: chess.engine.Limit, args: argparse.Namespace) -> bool:
    """Without tables, at most 2 in 100 of the endings that a Syzygy folder calls drawn may score beyond a pawn."""
    tries, wrong = args.tries or 1000, 0
    with chess.syzygy.open_tablebase(str(args.file)) as tables:
        for board in islice((board for board in random_endings(args.file) if tables.probe_wdl(board) == 0), tries):
            score = engine.analyse(board, limit, game=board.fen())["score"].white()
            if abs(score.score(mate_score=10_000)) > 100:
                wrong += 1
                print(f"score {score}: {board.fen()}")
    print(f"{wrong} of {tries} drawn endings score beyond one pawn")
    return wrong <= 0.02 * tries


def few_good_moves(folder: Path, tables: chess.syzygy.Tablebase) -> Iterator[tuple[chess.Board, list[chess.Move]]]:
    """Endings of five moves or more in which one or two keep the win or the draw, and neither is a capture."""

    def result_after(board: chess.Board, move: chess.Move) -> int:
        after = board.copy()
        after.push(move)
        return -tables.probe_wdl(after)

    for board in random_endings(folder):
        if board.legal_moves.count() >= 5 and (result := tables.probe_wdl(board)) >= 0:
            good = list(islice((move for move in board.legal_moves if result_after(board, move) == result), 3))
            if len(good) <= 2 and not any(map(board.is_capture, good)):
                yield board, good


def wdl(engine: Engine, limit: chess.engine.Limit, args: argparse.Namespace) -> bool:
    """Given only the .rtbw files of a Syzygy folder, no move may spoil the result of an ending with few good moves."""
    tries, spoilt = args.tries or 300, 0
    with tempfile.TemporaryDirectory() as folder, chess.syzygy.open_tablebase(str(args.file)) as tables:
        for path in args.file.glob("*.rtbw"):
            if len(path.stem) <= len("KQvKR"):
                shutil.copy(path, folder)
        engine.configure({"SyzygyPath": folder})
        for board, good in islice(few_good_moves(args.file, tables), tries):
            if (move := engine.play(board, limit, game=board.fen()).move) not in good:
                spoilt += 1
                print(f"{move} spoils {board.fen()}")
        engine.configure({"SyzygyPath": "<empty>"})
    print(f"{spoilt} of {tries} results spoilt")
    return spoilt == 0


def main() -> int:
    suites = {suite.__name__: suite for suite in (tactics, mates, endings, draws, wdl)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=suites, help=" ".join(f"{name}: {s.__doc__}" for name, s in suites.items()))
    parser.add_argument("engine", type=find_program)
    parser.add_argument("file", type=Path)
    parser.add_argument("--seconds", type=float, help="for each move (default 1, unless --nodes is given)")
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--level", type=int, help="Ladya's Skill Level")
    parser.add_argument(
        "--tries", type=int, help="positions (default 200 for each of endings, 1000 for draws, 300 for wdl)"
    )
    args = parser.parse_args()
    if not args.file.exists():
        parser.error(f"{args.file} does not exist")
    limit = chess.engine.Limit(time=args.seconds or (None if args.nodes else 1), nodes=args.nodes)
    with Engine.popen_uci(args.engine) as engine:
        engine.configure({"Skill Level": args.level} if args.level else {})
        return 0 if suites[args.suite](engine, limit, args) else 1


if __name__ == "__main__":
    sys.exit(main())
