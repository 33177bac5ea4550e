#!/usr/bin/env python3
"""Play every level against every other under fastchess, and watch for warnings, forfeits and growing memory.

scripts/soak.py --openings book.epd --rounds 20
scripts/soak.py --openings chess960.epd --rounds 20 --chess960
"""

import argparse
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from common.matches import engine_arguments, faults
from common.programs import RELEASE_BUILD, find_program

SECONDS_BETWEEN_SAMPLES = 2


def watch(runner: subprocess.Popen[bytes]) -> list[list[float]]:
    """Each engine process's resident megabytes over its life."""
    samples = defaultdict(list)
    while runner.poll() is None:
        table = subprocess.check_output([find_program("ps"), "-A", "-o", "ppid=,pid=,rss="], text=True)
        for parent, child, kilobytes in (map(int, row.split()) for row in table.splitlines()):
            if parent == runner.pid:
                samples[child].append(kilobytes / 1024)
        time.sleep(SECONDS_BETWEEN_SAMPLES)
    return list(samples.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--openings", type=Path, required=True, help="an .epd book")
    parser.add_argument("--rounds", type=int, default=1, help="of 380 games each")
    parser.add_argument("--chess960", action="store_true")
    parser.add_argument("--tc", default="20+0.2")
    parser.add_argument("--nodes", type=int, default=5000, help="a move for level 20, besides the clock")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--ladya", default=str(RELEASE_BUILD))
    parser.add_argument("--runner", default="fastchess")
    args = parser.parse_args()

    command = [find_program(args.runner), "-check-mate-pvs", "-concurrency", str(args.concurrency)]
    command += [word for level in range(1, 21) for word in engine_arguments(str(level), args.ladya)]
    command += [f"nodes={args.nodes}", "-each", f"tc={args.tc}", "-rounds", str(args.rounds), "-repeat"]
    command += ["-openings", f"file={args.openings.absolute()}", "format=epd", "order=random"]
    command += ["-variant", "fischerandom" if args.chess960 else "standard", "-ratinginterval", "0"]
    with TemporaryDirectory() as folder, (log := Path(folder) / "log").open("w") as output:
        runner = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        lives = watch(runner)
        text = log.read_text()

    endings = Counter(re.findall(r"^Finished game .*\{(?:White |Black )?(.*)\}", text, re.MULTILINE))
    print(f"{endings.total()} games:", ", ".join(f"{count} {ending}" for ending, count in endings.most_common()))
    if lives:
        growth = max(max(life[len(life) // 2 :]) - max(life[: len(life) // 2 + 1]) for life in lives)
        print(f"{len(lives)} processes, of {max(map(max, lives)):.1f} MB at most")
        print(f"the largest rise of a peak from the first half of a life to the second: {growth:.1f} MB")
    if runner.returncode != 0 or faults(text):
        print("The soak failed:", *(faults(text) or text.splitlines())[-20:], sep="\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
