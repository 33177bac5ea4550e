#!/usr/bin/env python3
"""Measure Ladya beside other UCI engines in one run: start-up, search speed, memory, and levels 1 and 2.

Run it on an idle machine. Needs only the standard library.
"""

import argparse
import statistics
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from common.programs import ROOT, Engine, find_program, peak_megabytes

POSITIONS = ROOT / "src/engine/bench_positions.txt"
STARTS = 30
PIPED_MOVES = 20_000
HASH_MEGABYTES = 16


def startup_milliseconds(program: str) -> float:
    """The median time from launch to `readyok`."""
    times = []
    for _ in range(STARTS):
        started = time.perf_counter()
        with Engine(program):
            times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def search_speeds(engines: list[Engine], milliseconds: int) -> list[float]:
    """Nodes a second over the bench positions, from each search's last report.

    The engines take turns on each position, so that a machine whose speed wanders treats them alike.
    """
    nodes, seconds = [0] * len(engines), [0.0] * len(engines)
    for fen in POSITIONS.read_text().splitlines():
        for index, engine in enumerate(engines):
            engine.ask("ucinewgame\nisready", "readyok")
            lines = engine.ask(f"position fen {fen}\ngo movetime {milliseconds}", "bestmove")
            words = [line.split() for line in lines if " nodes " in line and " time " in line][-1]
            nodes[index] += int(words[words.index("nodes") + 1])
            seconds[index] += int(words[words.index("time") + 1]) / 1000
    return [count / spent for count, spent in zip(nodes, seconds, strict=True)]


def piped_microseconds(program: str, level: int) -> float:
    """The whole process's time for a script of `position` and `go` pairs, divided by their number."""
    fens = POSITIONS.read_text().splitlines()
    script = "".join(f"position fen {fens[i % len(fens)]}\ngo wtime 9000 btime 9000\n" for i in range(PIPED_MOVES))
    started = time.perf_counter()
    replies = subprocess.run([program, f"--skill={level}"], input=script.encode(), capture_output=True, check=True)
    elapsed = time.perf_counter() - started
    if replies.stdout.count(b"bestmove") != PIPED_MOVES:
        raise SystemExit(f"level {level} did not answer every go")
    return 1e6 * elapsed / PIPED_MOVES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladya", type=find_program)
    parser.add_argument("peers", type=find_program, nargs="*", help="other UCI engines")
    parser.add_argument("--movetime", type=int, default=500, help="milliseconds for each position")
    args = parser.parse_args()
    print(f"{'engine':24}{'threads':>8}{'start, ms':>11}{'nodes/s':>12}{'peak MB':>9}")
    entries = [(args.ladya, 1), *((peer, 1) for peer in args.peers), (args.ladya, 2)]
    with ExitStack() as stack:
        engines = [stack.enter_context(Engine(p, {"Hash": HASH_MEGABYTES, "Threads": n})) for p, n in entries]
        speeds = search_speeds(engines, args.movetime)
        memories = [peak_megabytes(engine.process.pid) for engine in engines]
    for (program, threads), speed, memory in zip(entries, speeds, memories, strict=True):
        start = startup_milliseconds(program)
        print(f"{Path(program).name:24}{threads:8}{start:11.1f}{speed:12,.0f}{memory:>9}", flush=True)
    for level in (1, 2):
        print(f"level {level}: {piped_microseconds(args.ladya, level):.1f} µs for a piped position and go")


if __name__ == "__main__":
    main()
