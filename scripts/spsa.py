#!/usr/bin/env python3
"""Tune the search's parameters by SPSA, in games that fastchess plays. Build the engine with `--features tune`.

Each step moves every parameter up or down at random, plays that engine against its mirror image, and shifts the
parameters towards the winner. The state file is saved after each step, and the same command goes on from it:

    scripts/spsa.py target/release/ladya tuning.json --openings book.epd --pairs 5000 --tc 1+0.01
    scripts/spsa.py target/release/ladya tuning.json --show
"""

import argparse
import json
import math
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from common.matches import ADJUDICATION, opening_arguments
from common.programs import find_program

# Spall's exponents for how the learning rate and the perturbation decay, and the share of a run that damps its start.
ALPHA, GAMMA, DAMPING = 0.602, 0.101, 0.1
FINISHED_GAME = re.compile(r"^Finished game \d+ \((plus|minus) vs \w+\): (1-0|0-1|1/2-1/2) \{(.*)\}", re.MULTILINE)


@dataclass
class Parameter:
    name: str
    default: int
    least: int
    most: int
    # OpenBench's c_end and r_end.
    final_perturbation: float
    final_rate: float
    value: float

    def clamp(self, value: float) -> float:
        return min(max(value, self.least), self.most)


def declared_parameters(engine: str, pattern: str) -> list[Parameter]:
    listing = subprocess.run([engine, "spsa"], capture_output=True, text=True, check=False, stdin=subprocess.DEVNULL)
    if listing.returncode != 0:
        raise SystemExit(f"{engine} lists no parameters: build it with --features tune")
    parameters = [
        Parameter(name, int(default), int(least), int(most), float(step), float(rate), float(default))
        for name, _, default, least, most, step, rate in (line.split(", ") for line in listing.stdout.splitlines())
        if re.search(pattern, name)
    ]
    if not parameters:
        raise SystemExit(f"no parameter's name matches {pattern}")
    return parameters


def resume(path: Path, parameters: list[Parameter]) -> int:
    """Gives the parameters their saved values, and returns the game pairs played so far."""
    if not path.exists():
        return 0
    try:
        state = json.loads(path.read_text())
        pairs, saved = int(state["pairs"]), {entry["name"]: Parameter(**entry) for entry in state["parameters"]}
    except (ValueError, KeyError, TypeError) as error:
        raise SystemExit(f"{path} is not a state file of this script: {error!r}") from error
    if {name: old.default for name, old in saved.items()} != {new.name: new.default for new in parameters}:
        raise SystemExit(f"{path} is for other parameters or defaults: give the same engine and --only, or a new file")
    for parameter in parameters:
        parameter.value = parameter.clamp(saved[parameter.name].value)
    return pairs


def save(path: Path, pairs: int, parameters: list[Parameter]) -> None:
    draft = path.with_name(path.name + ".new")
    draft.write_text(json.dumps({"pairs": pairs, "parameters": [asdict(p) for p in parameters]}, indent=1) + "\n")
    draft.replace(path)


def play(args: argparse.Namespace, values: dict[str, dict[str, int]], seed: int) -> int:
    """Returns the wins less the losses of `plus` against `minus`."""
    command = [args.runner]
    for name, options in values.items():
        command += ["-engine", f"cmd={args.engine}", f"name={name}", *(f"option.{k}={v}" for k, v in options.items())]
    command += ["-each", "proto=uci", *(["tc=inf", f"nodes={args.nodes}"] if args.nodes else [f"tc={args.tc}"])]
    command += ["-games", "2", "-rounds", str(args.batch), "-repeat", "-srand", str(seed)]
    command += [*opening_arguments(args.openings), *ADJUDICATION.split()]
    # fastchess leaves a config.json where it runs.
    with tempfile.TemporaryDirectory() as folder:
        match = subprocess.run(command, capture_output=True, text=True, check=False, cwd=folder)
    games = FINISHED_GAME.findall(match.stdout)
    if len(games) != 2 * args.batch or any(re.search("disconnect|stall|illegal", cause) for *_, cause in games):
        raise SystemExit(f"a match failed, with {values}:\n{match.stdout}{match.stderr}")
    return sum({"1-0": 1, "0-1": -1}.get(result, 0) * (1 if white == "plus" else -1) for white, result, _ in games)


def step(args: argparse.Namespace, parameters: list[Parameter], pairs: int) -> list[float]:
    """Plays one batch, and returns how far to shift each parameter."""
    dice = random.Random(f"{args.seed} {pairs}")
    progress = (pairs + args.batch) / args.pairs
    widening, haste = progress**-GAMMA, ((DAMPING + 1) / (DAMPING + progress)) ** ALPHA
    perturbations = [args.spread * parameter.final_perturbation for parameter in parameters]
    signs = [dice.choice((-1, 1)) for _ in parameters]
    values: dict[str, dict[str, int]] = {"plus": {}, "minus": {}}
    for parameter, perturbation, sign in zip(parameters, perturbations, signs, strict=True):
        # Rounding at random lets a fraction count in an engine that takes whole numbers.
        shift, rounding = sign * perturbation * widening, dice.random()
        values["plus"][parameter.name] = math.floor(parameter.clamp(parameter.value + shift) + rounding)
        values["minus"][parameter.name] = math.floor(parameter.clamp(parameter.value - shift) + rounding)
    lead = play(args, values, dice.randrange(1, 1 << 31))
    return [
        (args.rate or parameter.final_rate) * perturbation * haste / widening * sign * lead
        for parameter, perturbation, sign in zip(parameters, perturbations, signs, strict=True)
    ]


def tune(args: argparse.Namespace, parameters: list[Parameter], pairs: int) -> int:
    """Returns the game pairs played so far, at the end or on Ctrl-C."""
    # Steps overlap, each in a match of its own, because a short match spends much of its time starting and ending.
    pool = ThreadPoolExecutor(args.concurrency)
    try:
        for shifts in pool.map(partial(step, args, parameters), range(pairs, args.pairs, args.batch)):
            for parameter, shift in zip(parameters, shifts, strict=True):
                parameter.value = parameter.clamp(parameter.value + shift)
            pairs += args.batch
            save(args.state, pairs, parameters)
            print(f"\r{pairs} of {args.pairs} pairs", end="", file=sys.stderr)
    except KeyboardInterrupt:
        pass
    finally:
        pool.shutdown(cancel_futures=True)
    return pairs


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engine", type=lambda name: str(Path(find_program(name)).absolute()))
    parser.add_argument("state", type=Path, help="made if it does not exist")
    parser.add_argument("--openings", type=lambda name: Path(name).absolute(), help="an .epd or .pgn book")
    parser.add_argument("--pairs", type=int, default=5000, help="game pairs in the whole run (default 5000)")
    parser.add_argument("--batch", type=int, default=4, help="game pairs in a step (default 4)")
    parser.add_argument("--tc", default="1+0.01", help="SECONDS+INCREMENT (default 1+0.01)")
    parser.add_argument("--nodes", type=int, help="for each move, in place of a clock")
    parser.add_argument("--only", default="", metavar="REGEX", help="tune only the parameters whose names match")
    parser.add_argument("--rate", type=float, help="the final learning rate; a short run wants more than 0.002")
    parser.add_argument("--spread", type=float, default=1, help="scales the perturbations; a short run wants about 3")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runner", default="fastchess", help="by name or path")
    parser.add_argument("--show", action="store_true", help="print the values so far, and play nothing")
    args = parser.parse_args()
    if min(args.pairs, args.batch, args.concurrency) < 1:
        parser.error("--pairs, --batch and --concurrency must be at least 1")
    if not args.show:
        if args.openings is None:
            parser.error("--openings is needed")
        args.runner = str(Path(find_program(args.runner)).absolute())
    return args


def main() -> int:
    args = parse_arguments()
    parameters = declared_parameters(args.engine, args.only)
    pairs = resume(args.state, parameters)
    if not args.show:
        pairs = tune(args, parameters, pairs)
    print(f"\rafter {pairs} game pairs:".ljust(32), file=sys.stderr)
    for tuned in parameters:
        print(f"{tuned.name} = {round(tuned.value)}, {tuned.least}..={tuned.most};  // was {tuned.default}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
