#!/usr/bin/env python3
"""Can an engine's whole games be told from people's? Stockfish and Maia read both, and a classifier tries.

At each rating the engine plays itself from the start, and as many games are taken between people near that rating.
Each game is read from ply 11 to ply 80, or until one side has led by seven pawns for four plies, since people
resign there. Where a person's game stops sooner without a mate, one of the engine's is stopped at the same ply, so that
length gives nothing away.

For each trait it prints the engine's mean beside people's, and marks one that chance does not explain.
The classifier's AUC is 0.5 where the games cannot be told apart. It is also given without the traits that Maia
judges. Needs `pip install chess numpy`, and the networks in the folder MAIA_NETWORKS.
"""

import argparse
import functools
import gzip
import io
import itertools
import multiprocessing
import os
import random
import sys
from collections.abc import Iterator
from multiprocessing.pool import Pool

# Before numpy loads: its idle threads would spin, and the networks are too small to share.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import chess
import chess.engine
import chess.pgn
import numpy as np
from numpy.typing import NDArray

import maia
from common.people import RAPID_CLOCK, win_percent
from common.programs import find_program

BAND = 150  # both players are within this distance of the rating
FIRST_PLY, LAST_PLY, FEWEST_MOVES = 10, 80, 10
DECIDED_CP, DECIDED_PLIES = 700, 4
JUDGE_DEPTH = 7
MARKED = 3.3  # standard errors; chance alone marks one trait in a thousand
MEAN_AUC, WORST_AUC, MOST_OFF = 0.57, 0.63, 2
RARE = 0.01  # Maia's chance for a move that seems to have no motive
GAMES_PER_JOB = 10
Traits = dict[str, float]


def peoples_games(path: str, rating: int) -> list[list[chess.Move]]:
    games = []
    # In memory, as a seek in a packed file unpacks it again from the start.
    with gzip.open(path, "rt") as packed, io.StringIO(packed.read()) as file:
        while True:
            offset = file.tell()
            if not (tags := chess.pgn.read_headers(file)):
                break
            if all(abs(int(tags[tag]) - rating) <= BAND for tag in ("WhiteElo", "BlackElo")):
                games.append(offset)
        chosen = sorted(random.Random(rating).sample(games, min(len(games), 600)))
        moves = []
        for offset in chosen:
            file.seek(offset)
            game = chess.pgn.read_game(file)
            assert game is not None
            moves.append(list(game.mainline_moves()))
    random.Random(rating).shuffle(moves)
    return moves


def engines_game(engine: chess.engine.SimpleEngine) -> Iterator[chess.Move]:
    board, game = chess.Board(), object()
    while not board.is_game_over() and not board.is_repetition(3):
        move = engine.play(board, RAPID_CLOCK, game=game).move
        assert move is not None
        board.push(move)
        yield move


def read(
    judge: chess.engine.SimpleEngine, network: maia.Network, moves: Iterator[chess.Move]
) -> tuple[Traits, int] | None:
    """A game's traits, as means over its moves, and the ply by which its players would stop; None if too short."""
    board, game, rows, losses, decided = chess.Board(), object(), [], [], 0

    def look() -> tuple[int, chess.Move | None]:
        info = judge.analyse(board, chess.engine.Limit(depth=JUDGE_DEPTH), game=game)
        return info["score"].relative.score(mate_score=10_000), next(iter(info.get("pv", [])), None)

    seen, stop = None, LAST_PLY
    for move in moves:
        if board.ply() < FIRST_PLY:
            board.push(move)
            continue
        before, best = seen or look()
        mover, piece, own_last = board.turn, board.piece_type_at(move.from_square), board.move_stack[-2]
        forward = (chess.square_rank(move.to_square) - chess.square_rank(move.from_square)) * (1 if mover else -1)
        chances = network.chances(board)
        row = {
            "the judge's move": move == best,
            "captures": board.is_capture(move),
            "checks": board.gives_check(move),
            "pawn moves": piece == chess.PAWN,
            "queen moves": piece == chess.QUEEN,
            "king walks": piece == chess.KING and not board.is_castling(move) and not board.is_check(),
            "castling": board.is_castling(move),
            "retreats": forward < 0,
            "the same piece again": move.from_square == own_last.to_square,
            "straight back": (move.from_square, move.to_square) == (own_last.to_square, own_last.from_square),
            "Maia's move": chances[move] == max(chances.values()),
            "Maia's chance": chances[move],
            "Maia's rare moves": chances[move] < RARE,
        }
        board.push(move)
        seen = look()
        loss = max(0.0, win_percent(before) - win_percent(-seen[0]))
        losses.append(loss)
        rows.append(
            row
            | {
                "points lost": loss / 100,
                "inaccuracies": 5 <= loss < 10,
                "mistakes": 10 <= loss < 20,
                "blunders": loss >= 20,
                "an error after an error": len(losses) > 2 and loss >= 10 and losses[-3] >= 10,
                "an error unpunished": len(losses) > 1 and loss >= 10 and losses[-2] >= 10,
                "level positions": abs(before) <= 150,
            }
        )
        decided = decided + 1 if abs(seen[0]) >= DECIDED_CP else 0
        if board.ply() >= LAST_PLY or decided >= DECIDED_PLIES:
            break
    else:
        stop = LAST_PLY if board.is_checkmate() else board.ply()
    if len(rows) < FEWEST_MOVES:
        return None
    return {name: 100 * sum(row[name] for row in rows) / len(rows) for name in rows[0]}, stop


def read_job(
    args: argparse.Namespace, rating: int, games: list[list[chess.Move] | int]
) -> list[tuple[Traits, int] | None]:
    """Each game is a person's moves, or the ply at which the engine is to stop one of its own."""
    popen = chess.engine.SimpleEngine.popen_uci
    with popen(args.engine) as engine, popen(args.judge) as judge:
        judge.configure({"Hash": 1})
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": rating})
        network = maia.network(maia.nearest(rating))
        played = (
            itertools.islice(engines_game(engine), game) if isinstance(game, int) else iter(game) for game in games
        )
        return [read(judge, network, moves) for moves in played]


def sample(
    pool: Pool, args: argparse.Namespace, rating: int, games: Iterator[list[chess.Move] | int]
) -> tuple[list[Traits], list[int]]:
    """The first games that are long enough."""
    found: list[tuple[Traits, int]] = []
    while wanted := list(itertools.islice(games, args.count - len(found))):
        size = max(1, min(GAMES_PER_JOB, len(wanted) // args.concurrency))
        jobs = [wanted[first : first + size] for first in range(0, len(wanted), size)]
        found += filter(None, itertools.chain.from_iterable(pool.imap(functools.partial(read_job, args, rating), jobs)))
    return [traits for traits, _ in found], [stop for _, stop in found]


def held_out_scores(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> NDArray[np.float64]:
    """A logistic regression's score for each game, from the nine tenths of the games that it is not in."""
    x = np.vstack([ours, theirs])
    x = np.c_[(x - x.mean(0)) / (x.std(0) + 1e-9), np.ones(len(x))]
    y = np.r_[np.ones(len(ours)), np.zeros(len(theirs))]
    fold, scores = np.arange(len(x)) % 10, np.zeros(len(x))
    for held in range(10):
        a, b, weights = x[fold != held], y[fold != held], np.zeros(x.shape[1])
        for _ in range(20):
            p = 1 / (1 + np.exp(-a @ weights))
            weights -= np.linalg.solve(
                (a.T * p * (1 - p)) @ a + 10 * np.eye(len(weights)), a.T @ (p - b) + 10 * weights
            )
        scores[fold == held] = x[fold == held] @ weights
    return scores


def area_under_curve(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> float:
    scores = held_out_scores(ours, theirs)
    return float((scores[: len(ours), None] > scores[None, len(ours) :]).mean())


def compare(rating: int, ours: list[Traits], theirs: list[Traits]) -> tuple[float, int]:
    """Prints the traits side by side, and gives the AUC and the number marked."""
    a, b = (np.array([list(traits.values()) for traits in games]) for games in (ours, theirs))
    auc, others = area_under_curve(a, b), [not name.startswith("Maia") for name in ours[0]]
    without_maia = area_under_curve(a[:, others], b[:, others])
    gaps = (a.mean(0) - b.mean(0)) / np.sqrt(a.var(0) / len(a) + b.var(0) / len(b) + 1e-9)
    print(f"rating {rating}: {len(a)} games against {len(b)}, AUC {auc:.2f}, without Maia {without_maia:.2f}")
    for name, mine, peoples, gap in zip(ours[0], a.mean(0), b.mean(0), gaps, strict=False):
        print(f"  {name:26}{mine:6.1f}{peoples:6.1f}{'  OFF' if abs(gap) > MARKED else ''}", flush=True)
    return auc, int((abs(gaps) > MARKED).sum())


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("games", help="a .pgn.gz with ratings")
    parser.add_argument("--ratings", type=int, nargs="+", default=[850, 1100, 1500, 1900, 2350])
    parser.add_argument("--count", type=int, default=150, help="games of each kind at each rating")
    parser.add_argument("--judge", type=find_program, default="stockfish")
    parser.add_argument("--concurrency", type=int, default=1)
    args = parser.parse_args()
    results = []
    with multiprocessing.Pool(args.concurrency) as pool:
        for rating in args.ratings:
            theirs, stops = sample(pool, args, rating, iter(peoples_games(args.games, rating)))
            ours, _ = sample(pool, args, rating, iter(10 * stops))
            results.append(compare(rating, ours, theirs))
    aucs, off = [auc for auc, _ in results], sum(off for _, off in results)
    mean, worst = sum(aucs) / len(aucs), max(aucs)
    print(
        f"mean AUC {mean:.2f} (want {MEAN_AUC}), worst {worst:.2f} (want {WORST_AUC}),",
        f"{off} traits off (want {MOST_OFF} at most)",
    )
    return mean > MEAN_AUC or worst > WORST_AUC or off > MOST_OFF


if __name__ == "__main__":
    sys.exit(main())
