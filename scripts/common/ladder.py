"""Matches between levels that can be resumed, and ratings fitted to their results."""

import argparse
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

import chess.pgn
import numpy as np

from .matches import engine_arguments, faults
from .programs import RELEASE_BUILD, ROOT, find_program

# People's results follow Elo's formula with 520 points, not 400, for odds of ten to one.
POINTS_PER_LOGIT = 520 / math.log(10)
# A clock that can pay for any level's look-ahead, so that only anchors and level 20 feel the time control.
AMPLE_CLOCK = "600+5"
MAIA = ROOT / "scripts/maia.py"
# Each network's bot: its median Lichess rapid rating from May 2025 to August 2026, by Eirik0/lichess-bot-leaderboard.
MAIA_BOTS = {f"{MAIA},UCI_Elo={net}": bot for net, bot in {1100: 1551.0, 1500: 1640.0, 1900: 1717.0}.items()}
MAIA_LEVELS = range(10, 14)


@dataclass
class Pairing:
    first: str
    second: str
    results: list[float]  # for the first player

    @property
    def score(self) -> float:
        return sum(self.results) / len(self.results)


def read_results(path: Path, player: str) -> list[float]:
    points = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
    results = []
    if path.exists():
        with path.open() as file:
            while tags := chess.pgn.read_headers(file):
                if (whites := points.get(tags["Result"])) is not None:
                    results.append(whites if tags["White"] == player else 1 - whites)
    return results


def play(args: argparse.Namespace, first: str, second: str, games: int, tc: str = AMPLE_CLOCK) -> Pairing:
    """`tc` is for level 20 and for other engines."""
    engines = [engine_arguments(player, args.ladya) for player in (first, second)]
    names = [engine[2].removeprefix("name=") for engine in engines]
    path = args.folder / f"{names[0]}_{names[1]}.pgn"
    done = len(read_results(path, names[0]))
    if done < games:
        command = [find_program(args.runner)]
        for player, engine in zip((first, second), engines, strict=True):
            command += [*engine, f"tc={AMPLE_CLOCK if player.isdigit() and player != '20' else tc}"]
        command += ["-rounds", str((games - done + 1) // 2), "-repeat", "-concurrency", str(args.concurrency)]
        command += ["-openings", f"file={args.openings}", "format=epd", "order=random", "-srand", str(done + 1)]
        command += ["-pgnout", f"file={path}", "-config", f"outname={args.folder / 'runner.json'}"]
        command += ["-check-mate-pvs"]
        with path.with_suffix(".log").open("a") as log:
            if subprocess.run(command, stdout=log, stderr=log, check=False).returncode != 0:
                raise SystemExit(f"the match failed; {log.name} says why")
        # An anchor's own output may raise warnings.
        if second.isdigit() and (found := faults(path.with_suffix(".log").read_text())):
            raise SystemExit(f"{log.name} has {len(found)} faults. The first: {found[0]}")
    pairing = Pairing(names[0], names[1], read_results(path, names[0]))
    print(f"{names[0]} - {names[1]}: {100 * pairing.score:.1f}% of {len(pairing.results)}", flush=True)
    return pairing


def fit(pairings: list[Pairing], anchors: dict[str, float]) -> dict[str, tuple[float, float]]:
    """Maximum-likelihood ratings with 95% margins, by Newton's method. Each pairing gets one draw as a prior."""
    free = sorted({name for pairing in pairings for name in (pairing.first, pairing.second)} - set(anchors))
    signs = np.array([[(name == p.first) - (name == p.second) for name in free] for p in pairings])
    middle = sum(anchors.values()) / len(anchors)
    known = np.array([anchors.get(p.first, middle) - anchors.get(p.second, middle) for p in pairings])
    games = np.array([len(pairing.results) + 1 for pairing in pairings])
    points = np.array([sum(pairing.results) + 0.5 for pairing in pairings])
    logits = np.zeros(len(free))
    for _ in range(200):
        expected = 1 / (1 + np.exp(-signs @ logits - known / POINTS_PER_LOGIT))
        covariance = np.linalg.inv((signs.T * games * expected * (1 - expected)) @ signs)
        logits += np.clip(covariance @ signs.T @ (points - games * expected), -0.5, 0.5)
    margins = 1.96 * np.sqrt(covariance.diagonal()) * POINTS_PER_LOGIT
    return dict(zip(free, zip(middle + logits * POINTS_PER_LOGIT, margins, strict=True), strict=True))


def imitated(level: int) -> int | None:
    return 400 + 150 * (level - 3) if 3 <= level <= 19 else None


def add_match_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path)
    parser.add_argument("--openings", type=Path, required=True, help="an .epd book")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--ladya", default=str(RELEASE_BUILD))
    parser.add_argument("--runner", default="fastchess")
