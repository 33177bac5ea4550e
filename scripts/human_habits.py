#!/usr/bin/env python3
"""Does an engine, set to a rating, see what people of that rating see? Needs `pip install chess`.

For each kind of position that people faced, it prints how often they did the obvious thing and how often the engine
does, with the game's history. A `!` marks a gap of over 6 points that is also over 2.5 standard errors.
"""

import argparse
import math
import random
import sys
from collections.abc import Callable

import chess
import chess.engine
import chess.pgn

from common.people import move_of, read_games, set_rating

BAND = 150
VALUE = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 99}
Moves = list[chess.Move]


def after(board: chess.Board, move: chess.Move, test: Callable[[chess.Board], object]) -> bool:
    board.push(move)
    result = bool(test(board))
    board.pop()
    return result


def mates(board: chess.Board) -> Moves:
    return [move for move in list(board.legal_moves) if after(board, move, chess.Board.is_checkmate)]


def wins_queen(board: chess.Board) -> Moves:
    """Captures of a queen by a cheaper piece, or of a loose one."""
    captures = board.generate_legal_moves(to_mask=board.pieces_mask(chess.QUEEN, not board.turn))
    return [
        move
        for move in captures
        if board.piece_type_at(move.from_square) != chess.QUEEN or not board.attackers(not board.turn, move.to_square)
    ]


def parries(threat: Callable[[chess.Board], Moves]) -> Callable[[chess.Board], Moves]:
    def find(board: chess.Board) -> Moves:
        if board.is_check() or not after(board, chess.Move.null(), threat):
            return []
        return [move for move in list(board.legal_moves) if not after(board, move, threat)]

    return find


def recaptures(board: chess.Board) -> Moves:
    last = board.pop()
    lost = board.piece_type_at(last.to_square)
    board.push(last)
    return (
        list(board.generate_legal_moves(to_mask=chess.BB_SQUARES[last.to_square])) if lost and VALUE[lost] >= 3 else []
    )


def takes_loose_piece(board: chess.Board) -> Moves:
    """Captures of an undefended knight, bishop or rook, other than the piece that has just moved."""
    targets = board.occupied_co[not board.turn] & (board.knights | board.bishops | board.rooks)
    captures = board.generate_legal_moves(to_mask=targets & ~chess.BB_SQUARES[board.peek().to_square])
    return [move for move in captures if not board.attackers(not board.turn, move.to_square)]


def lead(board: chess.Board) -> int:
    return sum(
        VALUE[piece.piece_type] * (1 if piece.color == board.turn else -1) for piece in board.piece_map().values()
    )


def throws_win_away(board: chess.Board) -> Moves:
    """Moves that stalemate, or repeat a position for the third time, with a rook more or better."""
    if chess.popcount(board.occupied) > 20 or lead(board) < 5:
        return []
    may_repeat = board.halfmove_clock >= 7
    moves = list(board.legal_moves)
    drawing = [
        move for move in moves if after(board, move, lambda b: b.is_stalemate() or may_repeat and b.is_repetition(3))
    ]
    return drawing if len(drawing) < len(moves) else []


HABITS: dict[str, Callable[[chess.Board], Moves]] = {
    "mates in one": mates,
    "stops mate in one": parries(mates),
    "takes the queen": wins_queen,
    "saves the queen": parries(wins_queen),
    "recaptures": recaptures,
    "takes a loose piece": takes_loose_piece,
    "castles": lambda board: list(board.generate_castling_moves()),
    "promotes": lambda board: [move for move in board.legal_moves if move.promotion == chess.QUEEN],
    "draws a won game": throws_win_away,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("games", help="a .pgn.gz with ratings")
    parser.add_argument("--ratings", type=int, nargs="+", default=[1000, 1400, 1800, 2200])
    parser.add_argument("--each", type=int, default=400, help="positions of each kind, at most")
    args = parser.parse_args()
    games = list(read_games(args.games))
    random.Random(1).shuffle(games)
    misses, gaps = 0, []
    with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        print("rating\tpositions\tpeople%\tengine%\thabit")
        for rating in args.ratings:
            set_rating(engine, rating)
            seen: dict[str, list[tuple[bool, bool]]] = {name: [] for name in HABITS}
            for game in games:
                near = [abs(int(game.headers[tag]) - rating) <= BAND for tag in ("BlackElo", "WhiteElo")]
                board = game.board()
                for played in game.mainline_moves() if any(near) else []:
                    for name, find in HABITS.items():
                        wanted = near[board.turn] and board.move_stack and len(seen[name]) < args.each
                        if wanted and (moves := find(board)):
                            seen[name].append((played in moves, move_of(engine, board) in moves))
                    board.push(played)
            for name, pairs in seen.items():
                if len(pairs) < 30:
                    continue
                people, ours = (100 * sum(side) / len(pairs) for side in zip(*pairs, strict=False))
                error = 100 * math.sqrt(sum(a != b for a, b in pairs)) / len(pairs)
                is_off = abs(ours - people) > max(6, 2.5 * error)
                misses += is_off
                gaps.append(abs(ours - people))
                print(f"{rating}\t{len(pairs)}\t{people:.0f}\t{ours:.0f}{'!' * is_off}\t{name}", flush=True)
    print(f"{misses} of {len(gaps)} habits are off; the mean gap is {sum(gaps) / len(gaps):.1f} points")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
