#!/usr/bin/env python3
"""Build a release binary with profile-guided optimisation. Needs `rustup component add llvm-tools`.

An instrumented build runs the bench and a few human-like moves, and the compiler then lays the code out for what it
saw. The result runs on the same processors as a plain build.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from common.programs import ROOT, find_program, output_of

SUFFIX = ".exe" if os.name == "nt" else ""
HUMAN_LIKE_MOVES = "".join(
    f"setoption name Skill Level value {level}\nposition fen {fen}\ngo\n"
    for level in (5, 12, 19)
    for fen in (ROOT / "src/engine/bench_positions.txt").read_text().splitlines()[::4]
)


def build(flag: str, args: argparse.Namespace) -> Path:
    # Naming the target keeps the flags from build scripts. The encoded form allows spaces in a path.
    target: str = args.target or output_of("rustc", "--print", "host-tuple")
    folder = ROOT / "target/pgo"
    flags = "\x1f".join([*os.environ.get("RUSTFLAGS", "").split(), flag])
    command = ["cargo", "build", "--locked", "--release", "--target", target, f"--target-dir={folder}"]
    environment = {**os.environ, "CARGO_ENCODED_RUSTFLAGS": flags}
    subprocess.run([*command, "--features", args.features], cwd=ROOT, env=environment, check=True)
    return folder / target / "release" / f"ladya{SUFFIX}"


def code_paths(ladya: Path) -> list[str]:
    """Those that this processor runs, as the refusal of any other lists them."""
    environment = {**os.environ, "LADYA_CODE_PATH": "none"}
    refusal = subprocess.run([ladya], env=environment, input="", capture_output=True, text=True, check=False)
    return refusal.stderr.split(" runs only ")[1].strip().split(", ")


def main() -> int:
    rustups_own = Path(output_of("rustc", "--print", "target-libdir")).parent / "bin" / f"llvm-profdata{SUFFIX}"
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path, help="where to put the binary")
    parser.add_argument("--features", default="", help="as for cargo")
    parser.add_argument("--target", help="as for cargo; its binaries must run on this machine")
    parser.add_argument("--profdata", default=str(rustups_own), help="an llvm-profdata of rustc's LLVM version")
    args = parser.parse_args()
    profdata = find_program(args.profdata)
    if not args.out.parent.is_dir():
        parser.error(f"there is no folder {args.out.parent}")

    with tempfile.TemporaryDirectory() as folder:
        instrumented = build(f"-Cprofile-generate={folder}", args)
        # Code that never ran would be compiled for size, and each code path has its own copy of the search.
        for path in code_paths(instrumented):
            os.environ["LADYA_CODE_PATH"] = path
            nodes = output_of(instrumented, "bench").splitlines()[-1].split()[0]
            output_of(instrumented, "--seed=1", script=HUMAN_LIKE_MOVES)
        del os.environ["LADYA_CODE_PATH"]
        profile = Path(folder) / "merged.profdata"
        # A path that this processor lacks is left out of the profile, and so is compiled as in a plain build.
        output_of(profdata, "merge", "--sparse", "--output", profile, *Path(folder).glob("*.profraw"))
        optimised = build(f"-Cprofile-use={profile}", args)

    totals = output_of(optimised, "bench").splitlines()[-1]
    if totals.split()[0] != nodes:
        raise SystemExit(f"the two builds search differently: {nodes} nodes, then {totals}")
    print(f"{shutil.copy(optimised, args.out)}: {totals}")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as failure:
        sys.exit(str(failure))
