#!/usr/bin/env python3
"""Fuzz one of Ladya's readers with libFuzzer, starting from the written test cases. Needs a C++ compiler.

The corpus grows in target/fuzz from run to run, and an input that fails is left there too.
"""

import argparse
import base64
import os
import re
import subprocess
import sys

from common.programs import ROOT, find_program

# Room for a FEN and a few phrases, but no more: the time of a run grows with its input.
LONGEST_INPUT = {"script": 1024, "words": 200, "state": 720, "games": 600}


def text_of(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


def script_seeds() -> list[bytes]:
    cases = (text_of("tests/cases/uci.txt") + text_of("tests/cases/uci_more.txt")).split("\n## ")
    scripts = ["\n".join(re.findall(r"^> (.*)", case, re.MULTILINE)) for case in cases]
    return [f"setoption name Skill Level value {level}\n{s}".encode() for s in scripts for level in (2, 12, 20)]


def words_seeds() -> list[bytes]:
    tables = ["utterances", "utterances_more", "talks_transcribed"]
    rows = "".join(text_of(f"tests/cases/{name}.tsv") for name in tables).splitlines()
    dialogues = text_of("tests/cases/dialogues.txt").split("\n## ")
    texts = ["\n".join(row.split("\t")[1:3]) for row in rows] + [re.sub(r"^.. | -> .*", "", d) for d in dialogues]
    return [text.encode() for text in texts]


def state_seeds() -> list[bytes]:
    """Stored states without their checksum, and one from each test position."""
    stored = re.findall(r'"(A[\w-]{30,})"', text_of("src/alice/state/tests.rs"))
    bodies = [base64.urlsafe_b64decode(text + "==")[:-4] for text in stored]
    fens = {row.split("\t")[1].encode() for row in text_of("tests/cases/utterances.tsv").splitlines()[1:]}
    return bodies + [bodies[0][:21] + bytes([len(fen)]) + fen + bytes(3) for fen in sorted(fens)]


def games_seeds() -> list[bytes]:
    files = [path.read_bytes() for path in sorted((ROOT / "tests/cases").glob("*/*.pgn"))]
    tests = "".join(text_of(f"src/pgn/{name}.rs") for name in ["tests", "tests/bounds", "tests/repairs"])
    texts = re.findall(r'"((?:1\.|\[|\{)(?:[^"\\]|\\.)*)"', tests)
    return [*files, b"\n".join(files[:3]), *(text.replace('\\"', '"').replace("\\n", "\n").encode() for text in texts)]


def vocabulary(reader: str) -> str:
    """The words in the strings of a reader's source, as a libFuzzer dictionary."""
    source = ROOT / {"words": "src/blindfold/hearing", "games": "src/pgn"}.get(reader, "src/uci")
    strings = re.findall(r'"([^"]*)"', "".join(path.read_text(encoding="utf-8") for path in source.rglob("*.rs")))
    words = sorted(set(re.findall(r"\w{2,20}|[^\x00-\x7f]", " ".join(strings))))
    return "".join('" ' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + ' "\n' for word in words)


def main() -> int:
    seeds = {"script": script_seeds, "words": words_seeds, "state": state_seeds, "games": games_seeds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", choices=seeds, help="UCI scripts, spoken words, Alice's state, or PGN")
    parser.add_argument("--seconds", type=int, default=600)
    args = parser.parse_args()
    corpus = ROOT / "target/fuzz" / args.reader
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds[args.reader]()):
        (corpus / f"seed-{number}").write_bytes(seed)
    dictionary = corpus.with_suffix(".dict")
    dictionary.write_text("" if args.reader == "state" else vocabulary(args.reader))
    command = [find_program("cargo"), "run", "--package=ladya-fuzz", f"--example={args.reader}", "--", str(corpus)]
    command += [f"-max_total_time={args.seconds}", f"-max_len={LONGEST_INPUT[args.reader]}", "-timeout=10"]
    command += [f"-artifact_prefix={corpus}-", *([f"-dict={dictionary}"] if dictionary.stat().st_size else [])]
    environment = {**os.environ, "RUSTC_WORKSPACE_WRAPPER": str(ROOT / "tests/fuzz/instrument")}
    return subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
