#!/usr/bin/env python3
"""Check an engine's move or score in single positions. Needs `pip install chess`.

usage: positions.py ENGINE CASES_FILE SYZYGY_FOLDER

Columns: kind, level, fen, moves so far, nodes (level 20), tables (none or wdl), want. `want` is `draw` (within 50
centipawns), `play MOVE... PERCENT` or `avoid MOVE... PERCENT`. Levels under 20 are tried with 100 seeds.
"""

import csv
import pathlib
import shutil
import sys
import tempfile

import chess
import chess.engine


def fault(path: str, row: dict[str, str], wdl_only: str) -> str | None:
    board = chess.Board() if row["fen"] == "startpos" else chess.Board(row["fen"])
    for move in row["moves"].split():
        board.push_uci(move)
    verb, *words = row["want"].split()
    limit = (
        chess.engine.Limit(nodes=int(row["nodes"]))
        if row["nodes"]
        else chess.engine.Limit(white_clock=600, black_clock=600)
    )
    with chess.engine.SimpleEngine.popen_uci(path) as engine:
        engine.configure({"Skill Level": int(row["level"]), "SyzygyPath": wdl_only if row["tables"] == "wdl" else ""})
        if verb == "draw":
            score = engine.analyse(board, limit)["score"].white()
            return None if abs(score.score(mate_score=10_000)) <= 50 else f"score {score}"
        options = [{}] if row["level"] == "20" else [{"Seed": seed} for seed in range(1, 101)]
        played = [str(engine.play(board, limit, options=option).move) for option in options]
    share = 100 * sum((move in words[:-1]) == (verb == "play") for move in played) / len(played)
    return None if share >= int(words[-1]) else f"{share:.0f}%, mostly {max(played, key=played.count)}"


def main() -> int:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    with open(sys.argv[2], encoding="utf-8") as file, tempfile.TemporaryDirectory() as wdl_only:
        for table in pathlib.Path(sys.argv[3]).glob("*.rtbw"):
            shutil.copy(table, wdl_only)
        rows = list(csv.DictReader(file, delimiter="\t"))
        faults = [(row, found) for row in rows if (found := fault(sys.argv[1], row, wdl_only))]
    for row, found in faults:
        print(f"FAIL {row['kind']} (level {row['level']}, {row['fen']}): want {row['want']}, got {found}")
    print(f"{len(rows) - len(faults)} passed, {len(faults)} failed")
    return int(bool(faults) or not rows)


if __name__ == "__main__":
    sys.exit(main())
