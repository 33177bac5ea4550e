#!/usr/bin/env python3
"""Print the reasons of mistakes drawn at random, each beside its board and Stockfish's two lines, for someone to read.

No program can tell whether a reason is true and to the point. Needs `pip install chess`.
"""

import argparse
import io
import random
import re
from itertools import islice

import chess.engine
import chess.pgn

from common.people import read_games
from common.programs import find_program
from common.reviews import bare, review

ERROR_GLYPHS = {chess.pgn.NAG_MISTAKE, chess.pgn.NAG_BLUNDER}
SIGNED = re.compile(r"\[Ladya: (.*)\]")
SHOWN_PLIES = 12


def mistakes(ladya: str, games: list[chess.pgn.Game]) -> list[chess.pgn.ChildNode]:
    annotated = io.StringIO(review(ladya, map(bare, games), "--out=-"))
    reviewed = iter(lambda: chess.pgn.read_game(annotated), None)
    return [node for game in reviewed for node in game.mainline() if node.nags & ERROR_GLYPHS]


def best_play(stockfish: chess.engine.SimpleEngine, board: chess.Board, nodes: int) -> str:
    """The last whole line, since the one that the limit interrupts has only a move or two."""
    with stockfish.analysis(board, chess.engine.Limit(nodes=nodes), game=object()) as analysis:
        *_, found = (info for info in analysis if "score" in info and not {"lowerbound", "upperbound"} & info.keys())
    return f"({found['score'].white()}) {board.variation_san(found.get('pv', [])[:SHOWN_PLIES])}"


def diagram(board: chess.Board) -> str:
    ranks = [f"{name}  {men}" for name, men in zip("87654321", str(board).splitlines(), strict=True)]
    return "\n".join([*ranks, "   a b c d e f g h"])


def case(node: chess.pgn.ChildNode, stockfish: chess.engine.SimpleEngine, nodes: int) -> str:
    before = node.parent.board()
    [sentences] = SIGNED.findall(" ".join(" ".join(node.comments).split()))
    lines = [
        before.fen(),
        diagram(before),
        f"Played: {before.variation_san([node.move])}",
        f"Ladya: {sentences}",
        f"Stockfish, best play: {best_play(stockfish, before, nodes)}",
        f"Stockfish, after the move: {best_play(stockfish, node.board(), nodes)}",
    ]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladya", type=find_program)
    parser.add_argument("games", help="a .pgn.gz file")
    parser.add_argument("--skip", type=int, default=0, help="pass over so many games")
    parser.add_argument("--games-count", type=int, default=30, help="review so many")
    parser.add_argument("--count", type=int, default=100, help="print so many reasons")
    parser.add_argument("--nodes", type=int, default=500_000, help="for each of Stockfish's lines")
    args = parser.parse_args()
    found = mistakes(args.ladya, list(islice(read_games(args.games), args.skip, args.skip + args.games_count)))
    print("White's men are in capitals. Stockfish's scores are White's, in centipawns.")
    with chess.engine.SimpleEngine.popen_uci(find_program("stockfish")) as stockfish:
        for number, node in enumerate(random.Random(0).sample(found, min(args.count, len(found))), 1):
            print(f"\n{number}. {case(node, stockfish, args.nodes)}")


if __name__ == "__main__":
    main()
