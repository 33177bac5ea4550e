"""People's games, and an engine that is set to play like them."""

import gzip
import math
import random
from collections.abc import Iterator

import chess
import chess.engine
import chess.pgn

BAND = 100  # a player counts for a rating within this distance
FIRST_PLY = 10
RAPID_CLOCK = chess.engine.Limit(white_clock=600, black_clock=600)


def win_percent(centipawns: int) -> float:
    return 100 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, centipawns))))


def read_games(path: str) -> Iterator[chess.pgn.Game]:
    with gzip.open(path, "rt") as file:
        while game := chess.pgn.read_game(file):
            yield game


def set_rating(engine: chess.engine.SimpleEngine, rating: int) -> int:
    """Returns the nearest rating that the engine offers."""
    option = engine.options["UCI_Elo"]
    nearest = max(option.min or rating, min(option.max or rating, rating))
    engine.configure({"UCI_LimitStrength": True, "UCI_Elo": nearest})
    return nearest


def move_of(
    engine: chess.engine.SimpleEngine, board: chess.Board, limit: chess.engine.Limit = RAPID_CLOCK
) -> chess.Move:
    return engine.play(board, limit).move or chess.Move.null()


def faced(games: list[chess.pgn.Game], rating: int) -> list[chess.pgn.ChildNode]:
    """Every move made by a player near `rating`, in a fixed shuffled order."""
    nodes = []
    for game in games:
        near = [abs(int(game.headers[tag]) - rating) <= BAND for tag in ("WhiteElo", "BlackElo")]
        nodes += [node for ply, node in enumerate(game.mainline()) if ply >= FIRST_PLY and near[ply % 2]]
    random.Random(rating).shuffle(nodes)
    return nodes
