#!/usr/bin/env python3
"""Does each level win the won endings that a person of its rating wins, and no others? Needs `pip install chess`.

The engine has no tablebases, and the defender is perfect. The wanted shares are model-labelled: a judgement, not
measurements of people.
"""

import argparse
import random
import sys

import chess
import chess.engine
import chess.syzygy

from common.people import move_of

TABLES = chess.syzygy.Tablebase()
# The pieces, and for each level the least and most wins in a hundred.
WANTED = {
    "KRk": {7: (70, 100), 13: (95, 100), 19: (95, 100)},
    "KPk": {7: (0, 60), 13: (65, 100), 16: (85, 100), 19: (95, 100)},
    "KQkp": {13: (50, 100), 16: (80, 100), 19: (95, 100)},
    "KRkp": {16: (70, 100), 19: (90, 100)},
    "KBBk": {7: (0, 40), 16: (85, 100), 19: (95, 100)},
    "KBNk": {7: (0, 10), 13: (0, 50), 19: (90, 100)},
}


def outcome(board: chess.Board, move: chess.Move) -> tuple[int, int]:
    board.push(move)
    result = -TABLES.probe_wdl(board), abs(TABLES.probe_dtz(board))
    board.pop()
    return result


def hard_win(pieces: str, rng: random.Random) -> chess.Board:
    """White wins; with a pawn on the board, only by a few of its moves."""
    while True:
        board = chess.Board(None)
        board.set_piece_map(
            dict(zip(rng.sample(range(64), len(pieces)), map(chess.Piece.from_symbol, pieces), strict=False))
        )
        if not board.is_valid() or any(board.generate_legal_captures()) or TABLES.probe_wdl(board) != 2:
            continue
        wins = [outcome(board, move)[0] == 2 for move in list(board.legal_moves)]
        if not board.pawns or (sum(wins) <= 0.6 * len(wins) and (pieces == "KPk" or TABLES.probe_dtz(board) > 6)):
            return board


def wins(engine: chess.engine.SimpleEngine, board: chess.Board) -> bool:
    while not (board.is_game_over() or board.halfmove_clock >= 100 or board.is_repetition(3)):
        if board.turn == chess.WHITE:
            board.push(move_of(engine, board))
        elif TABLES.probe_wdl(board) >= 0:
            return False
        else:
            board.push(max(list(board.legal_moves), key=lambda move: outcome(board, move)))
    return board.is_checkmate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("syzygy", help="a folder with the 3- and 4-piece tables")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    TABLES.add_directory(args.syzygy)
    misses = 0
    with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        for pieces, levels in WANTED.items():
            rng = random.Random(f"{args.seed}{pieces}")
            boards = [hard_win(pieces, rng) for _ in range(args.games)]
            for level, (least, most) in levels.items():
                engine.configure({"Skill Level": level})
                share = 100 * sum(wins(engine, board.copy()) for board in boards) / len(boards)
                misses += not least <= share <= most
                mark = "" if least <= share <= most else "!"
                print(f"{pieces}\tlevel {level}\t{share:.0f}%{mark}\twant {least}-{most}", flush=True)
    print(f"{misses} of {sum(map(len, WANTED.values()))} endings are off")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
