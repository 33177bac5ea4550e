#!/usr/bin/env python3
"""Measure `ladya review` on Lichess games that have ratings and an [%eval] after each move.

`moves` compares its mistakes and its quoted chances with Lichess's analysis, and `ratings` its estimates with the
players' ratings. Ladya is given the games without what it is measured against. Needs `pip install chess`.
"""

import argparse
import csv
import gzip
import io
import math
import re
import resource
import statistics
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import chess.pgn

from uci_client import find_program

ESTIMATE = re.compile(r"rating of (\d+) ± (\d+)")
GOOD_LOSS = 5
MANY_GAMES = 10


def game_texts(path: Path) -> Iterator[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        lines: list[str] = []
        for line in file:
            if line.startswith("[Event ") and lines:
                yield "".join(lines)
                lines = []
            lines.append(line)
        yield "".join(lines)


def without_comments(text: str) -> str:
    return re.sub(r"\{[^}]*\}|[?!]+(?= )", "", text)


def tag(text: str, name: str) -> str:
    return text.split(f'[{name} "', 1)[1].split('"', 1)[0]


def review(ladya: str, texts: list[str], *options: str) -> str:
    command = [ladya, "review", "--lang=en", *options]
    return subprocess.run(command, input="".join(texts), encoding="utf-8", stdout=subprocess.PIPE, check=True).stdout


def lichess_losses(text: str) -> list[float | None]:
    """The points of winning chances that each move lost, where the positions before and after it have an [%eval]."""
    game = chess.pgn.read_game(io.StringIO(text))
    assert game
    losses: list[float | None] = []
    before = None
    for node in game.mainline():
        score, after = node.eval(), None
        if score:
            centipawns = max(-1000, min(1000, score.white().score(mate_score=100_000)))
            after = 100 / (1 + math.exp(-0.00368208 * centipawns))
        elif node.is_end() and node.board().is_checkmate():
            after = before
        sign = 1 if node.turn() == chess.BLACK else -1
        losses.append(None if before is None or after is None else sign * (before - after))
        before = after
    return losses


def share(hits: list[bool]) -> str:
    return f"{100 * statistics.fmean(hits):.1f}% of {len(hits)}"


def measure_moves(ladya: str, texts: list[str], options: list[str]) -> None:
    with TemporaryDirectory() as folder:
        table, annotated = Path(folder, "moves.tsv"), Path(folder, "games.pgn")
        review(ladya, [without_comments(text) for text in texts], f"--table={table}", f"--out={annotated}", *options)
        rows = list(csv.DictReader(table.read_text().splitlines(), delimiter="\t"))
        with annotated.open(encoding="utf-8") as file:
            games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert len(games) == len(texts) and not any(game.errors for game in games)
    nodes = [node for game in games for node in game.mainline()]
    assert [chess.pgn.NAG_BLUNDER in node.nags for node in nodes] == [row["mark"] == "??" for row in rows]
    print(f"python-chess read {len(games)} annotated games and {sum(bool(node.eval()) for node in nodes)} scores")
    print(f"{resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime / len(texts):.2f} s a game, with --table")

    losses = [lichess_losses(text) for text in texts]
    moves = [(row, loss) for row in rows if (loss := losses[int(row["game"]) - 1][int(row["ply"]) - 1]) is not None]
    print("lose 15 points and are marked ? or ??:", share([row["mark"] in ("?", "??") for row, x in moves if x >= 15]))
    print("are marked ?? and lose 10 points:", share([loss >= 10 for row, loss in moves if row["mark"] == "??"]))
    print("| chance quoted | moves | mean quoted | found one, by Lichess's analysis | by Ladya's |")
    for fifth in range(5):
        part = [(row, loss) for row, loss in moves if min(4, float(row["share"]) // 20) == fifth]
        if part:
            quoted = statistics.fmean(float(row["share"]) for row, _ in part)
            theirs = 100 * statistics.fmean(loss < GOOD_LOSS for _, loss in part)
            ours = 100 * statistics.fmean(float(row["loss"]) < GOOD_LOSS for row, _ in part)
            print(f"| {20 * fifth}-{20 * fifth + 20}% | {len(part)} | {quoted:.1f} | {theirs:.1f} | {ours:.1f} |")


def measure_ratings(ladya: str, texts: Iterator[str], most_players: int) -> None:
    """Takes the first ten games of each player who has so many, and estimates from each game and from all ten."""
    games_of: dict[str, list[tuple[str, int]]] = defaultdict(list)
    results: dict[int, list[tuple[int, int, float]]] = {1: [], MANY_GAMES: []}
    sides = ((text, side) for text in texts for side in ("White", "Black"))
    for text, side in sides:
        player = tag(text, side)
        games_of[player].append((text, int(tag(text, f"{side}Elo"))))
        if len(games_of[player]) != MANY_GAMES:
            continue
        unrated = [re.sub(r"\[\w+Elo .*\n", "", without_comments(text)) for text, _ in games_of[player]]
        ratings = [rating for _, rating in games_of[player]]
        # The estimate uses none of the search's results, so the least effort gives the same one.
        estimates = ESTIMATE.findall(review(ladya, unrated, f"--player={player}", "--effort=1"))
        *singles, overall = [(int(rating), int(margin)) for rating, margin in estimates]
        results[1] += [(*single, rating) for single, rating in zip(singles, ratings, strict=True)]
        results[MANY_GAMES].append((*overall, statistics.fmean(ratings)))
        if len(results[MANY_GAMES]) == most_players:
            break
    print("| games | mean error | bias | mean margin | margin holds | mean error of guessing the median |")
    for games, cases in results.items():
        errors = [estimate - true for estimate, _, true in cases]
        median = statistics.median(true for _, _, true in cases)
        print(
            f"| {games} | {statistics.fmean(map(abs, errors)):.0f} | {statistics.fmean(errors):+.0f} "
            f"| {statistics.fmean(margin for _, margin, _ in cases):.0f} "
            f"| {share([abs(estimate - true) <= margin for estimate, margin, true in cases])} "
            f"| {statistics.fmean(abs(true - median) for _, _, true in cases):.0f} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["moves", "ratings"])
    parser.add_argument("ladya", type=find_program)
    parser.add_argument("games", type=Path, help="PGN, plain or .gz")
    parser.add_argument("--count", type=int, default=300, help="the first so many games, or players")
    parser.add_argument("--effort", help="for `moves`, in place of Ladya's default")
    args = parser.parse_args()
    texts = game_texts(args.games)
    if args.what == "moves":
        chosen = [text for text, _ in zip(texts, range(args.count), strict=False)]
        measure_moves(args.ladya, chosen, [f"--effort={args.effort}"] if args.effort else [])
    else:
        measure_ratings(args.ladya, texts, args.count)


if __name__ == "__main__":
    main()
