#!/usr/bin/env python3
"""Measure `ladya review` on Lichess games that have ratings and an [%eval] after each move.

`moves` compares its mistakes and its quoted chances with Lichess's analysis, `ratings` its estimates with the players'
ratings, and `habits` its advice from half of a player's games with that from the other half. Ladya is given the games
without what it is measured against. Needs `pip install chess`.
"""

import argparse
import io
import re
import resource
import statistics
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, permutations
from pathlib import Path
from tempfile import TemporaryDirectory

import chess.pgn

from common.people import read_games, win_percent
from common.programs import find_program
from common.reviews import ERROR_MARKS, Row, bare, review, table

ESTIMATE = re.compile(r"rating of (\d+) ± (\d+)")
GOOD_LOSS = 5
MISTAKE_LOSS = 10
BLUNDER_LOSS = 15
GAMES_A_PLAYER = 10
HABIT = re.compile(r"^ +(.+)\n +In \d+ games of", re.MULTILINE)


def lichess_losses(game: chess.pgn.Game) -> list[float | None]:
    """The points of winning chances that each move lost, where the positions before and after it have an [%eval]."""
    losses: list[float | None] = []
    before = None
    for node in game.mainline():
        after = None
        if score := node.eval():
            after = win_percent(score.white().score(mate_score=100_000))
        elif node.is_end() and node.board().is_checkmate():
            after = before
        sign = 1 if node.turn() == chess.BLACK else -1
        losses.append(None if before is None or after is None else sign * (before - after))
        before = after
    return losses


def share(hits: list[bool]) -> str:
    return f"{100 * statistics.fmean(hits):.1f}% of {len(hits)}"


def check_annotated(text: str, rows: list[Row]) -> None:
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(game.errors for game in games)
    nodes = [node for game in games for node in game.mainline()]
    assert [chess.pgn.NAG_BLUNDER in node.nags for node in nodes] == [row["mark"] == "??" for row in rows]
    print(f"python-chess read {len(games)} annotated games and {sum(bool(node.eval()) for node in nodes)} scores")


def measure_moves(ladya: str, games: list[chess.pgn.Game], options: list[str]) -> None:
    with TemporaryDirectory() as folder:
        annotated = Path(folder, "games.pgn")
        rows = table(ladya, map(bare, games), f"--out={annotated}", *options)
        check_annotated(annotated.read_text(encoding="utf-8"), rows)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{(usage.ru_utime + usage.ru_stime) / len(games):.2f} s of one core a game, with --table")

    losses = [lichess_losses(game) for game in games]
    moves = [(row, loss) for row in rows if (loss := losses[int(row["game"]) - 1][int(row["ply"]) - 1]) is not None]
    found = [row["mark"] in ERROR_MARKS for row, loss in moves if loss >= BLUNDER_LOSS]
    right = [loss >= MISTAKE_LOSS for row, loss in moves if row["mark"] == "??"]
    print(f"lose {BLUNDER_LOSS} points and are marked ? or ??: {share(found)}")
    print(f"are marked ?? and lose {MISTAKE_LOSS} points: {share(right)}")
    print("| chance quoted | moves | mean quoted | found one, by Lichess's analysis | by Ladya's |")
    for fifth in range(5):
        part = [(row, loss) for row, loss in moves if min(4, float(row["share"]) // 20) == fifth]
        if part:
            quoted = statistics.fmean(float(row["share"]) for row, _ in part)
            theirs = 100 * statistics.fmean(loss < GOOD_LOSS for _, loss in part)
            ours = 100 * statistics.fmean(float(row["loss"]) < GOOD_LOSS for row, _ in part)
            print(f"| {20 * fifth}-{20 * fifth + 20}% | {len(part)} | {quoted:.1f} | {theirs:.1f} | {ours:.1f} |")


def estimates(ladya: str, games: Iterator[chess.pgn.Game]) -> Iterator[tuple[int, int, float]]:
    """The suggested rating, its margin and the true rating, from the first ten games of each player with so many."""
    games_of: dict[str, list[chess.pgn.Game]] = defaultdict(list)
    ratings_of: dict[str, list[int]] = defaultdict(list)
    for game in games:
        ratings = {game.headers[side]: int(game.headers.pop(f"{side}Elo")) for side in ("White", "Black")}
        for player, rating in ratings.items():
            games_of[player].append(game)
            ratings_of[player].append(rating)
            if len(games_of[player]) == GAMES_A_PLAYER:
                # The estimate uses none of the search's results, so the least effort gives the same one.
                said = review(ladya, map(bare, games_of[player]), f"--player={player}", "--effort=1")
                [(estimate, margin)] = ESTIMATE.findall(said)
                yield int(estimate), int(margin), statistics.fmean(ratings_of[player])


def measure_ratings(cases: list[tuple[int, int, float]]) -> None:
    errors = [estimate - true for estimate, _, true in cases]
    median = statistics.median(true for _, _, true in cases)
    print(f"mean error: {statistics.fmean(map(abs, errors)):.0f}, bias: {statistics.fmean(errors):+.0f}")
    print(f"mean margin: {statistics.fmean(margin for _, margin, _ in cases):.0f}")
    print(f"the margin holds: {share([abs(estimate - true) <= margin for estimate, margin, true in cases])}")
    print(f"mean error of guessing the median: {statistics.fmean(abs(true - median) for _, _, true in cases):.0f}")


def habits(ladya: str, games: Iterator[chess.pgn.Game]) -> Iterator[list[list[str]]]:
    """The habits named from the odd and the even games, of the first twenty of each player with so many."""
    games_of: dict[str, list[str]] = defaultdict(list)
    for game in games:
        for player in (game.headers["White"], game.headers["Black"]):
            own = games_of[player]
            own.append(bare(game))
            if len(own) == 2 * GAMES_A_PLAYER:
                halves = [HABIT.findall(review(ladya, own[first::2], f"--player={player}")) for first in (0, 1)]
                print(player, *halves, flush=True)
                yield halves


def measure_habits(players: list[list[list[str]]]) -> None:
    def agrees(one: list[str], other: list[str]) -> bool:
        return bool(one) and one[0] in other

    print(f"both halves give advice: {share([all(halves) for halves in players])}")
    print(f"the odd games' first habit is among the even games': {share([agrees(odd, even) for odd, even in players])}")
    print(f"the other way round: {share([agrees(even, odd) for odd, even in players])}")
    print(f"among another player's: {share([agrees(one[0], other[1]) for one, other in permutations(players, 2)])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["moves", "ratings", "habits"])
    parser.add_argument("ladya", type=find_program)
    parser.add_argument("games", help="a .pgn.gz file")
    parser.add_argument("--count", type=int, default=300, help="the first so many games, or players")
    parser.add_argument("--effort", help="for `moves`, in place of Ladya's default")
    args = parser.parse_args()
    games = read_games(args.games)
    if args.what == "moves":
        measure_moves(args.ladya, list(islice(games, args.count)), [f"--effort={args.effort}"] if args.effort else [])
    elif args.what == "habits":
        measure_habits(list(islice(habits(args.ladya, games), args.count)))
    else:
        measure_ratings(list(islice(estimates(args.ladya, games), args.count)))


if __name__ == "__main__":
    main()
