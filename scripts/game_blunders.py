#!/usr/bin/env python3
"""Compare the blunder rate in a level's games against itself with that of people of the rating it imitates.

A blunder is a move, from move 6 on and from within two pawns of level, that loses 15 points of winning chances.
The same judge scores both sets of games. Needs `pip install chess`.
"""

import argparse
import gzip
import io
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import chess.pgn

from calibrate import imitated
from human_profile import win_percent
from uci_client import find_program

Engine = chess.engine.SimpleEngine
FIRST_PLY, LEVEL_CENTIPAWNS, BLUNDER_POINTS, BAND = 10, 200, 15, 100
JUDGE_LIMIT = chess.engine.Limit(depth=8)
# Whole games are measured, but a few long level endings must not drown the rest.
LAST_PLY = 120


def blunder_percent(games: Iterator[chess.pgn.Game], judge: Engine, wanted: int) -> float:
    judged = blunders = 0
    for game in games:
        board, before = game.board(), None
        for move in list(game.mainline_moves())[:LAST_PLY]:
            board.push(move)
            if board.ply() >= FIRST_PLY:
                after = judge.analyse(board, JUDGE_LIMIT, game=game)["score"].relative.score(mate_score=10_000)
                if before is not None and abs(before) <= LEVEL_CENTIPAWNS:
                    judged += 1
                    blunders += win_percent(before) - win_percent(-after) >= BLUNDER_POINTS
                before = after
        if judged >= wanted:
            break
    return 100 * blunders / max(1, judged)


def human_games(path: Path, rating: int) -> Iterator[chess.pgn.Game]:
    # In memory, because stepping back in a gzip stream unpacks it again from the start.
    data = path.read_bytes()
    file = io.StringIO((gzip.decompress(data) if path.suffix == ".gz" else data).decode(errors="replace"))
    while True:
        start = file.tell()
        if (tags := chess.pgn.read_headers(file)) is None:
            return
        ratings = [tags.get(tag, "") for tag in ("WhiteElo", "BlackElo")]
        if all(text.isdigit() and abs(int(text) - rating) <= BAND for text in ratings):
            file.seek(start)
            if game := chess.pgn.read_game(file):
                yield game


def own_games(engine: Engine, level: int, record: Path | None) -> Iterator[chess.pgn.Game]:
    engine.configure({"Skill Level": level})
    while True:
        board = chess.Board()
        while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
            board.push(engine.play(board, chess.engine.Limit(time=10)).move or chess.Move.null())
        game = chess.pgn.Game.from_board(board)
        game.headers["White"] = game.headers["Black"] = f"Ladya level {level}"
        if record:
            with record.open("a") as file:
                print(game, end="\n\n", file=file)
        yield game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladya", type=find_program)
    parser.add_argument("games", type=Path, help="rated human games, .pgn or .pgn.gz")
    parser.add_argument("--levels", type=int, nargs="+", choices=range(3, 20), default=[7, 11, 15])
    parser.add_argument("--moves", type=int, default=2000, help="to judge in each set of games")
    parser.add_argument("--judge", type=find_program, default="stockfish")
    parser.add_argument("--pgn", type=Path, help="add Ladya's games to this file")
    args = parser.parse_args()
    with Engine.popen_uci(args.ladya) as ladya, Engine.popen_uci(args.judge) as judge:
        judge.configure({"Hash": 1})
        print("level\trating\tours, %\tpeople's, %")
        for level in args.levels:
            rating = imitated(level) or 0
            ours = blunder_percent(own_games(ladya, level, args.pgn), judge, args.moves)
            theirs = blunder_percent(human_games(args.games, rating), judge, args.moves)
            print(f"{level}\t{rating}\t{ours:.1f}\t{theirs:.1f}", flush=True)


if __name__ == "__main__":
    main()
