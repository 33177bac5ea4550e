"""The arguments and the output of cutechess-cli and fastchess."""

import re
from pathlib import Path

from .programs import find_program

ADJUDICATION = "-resign movecount=3 score=400 twosided=true -draw movenumber=34 movecount=8 score=20"


def engine_arguments(player: str, ladya: str) -> list[str]:
    program, *options = player.split(",")
    name = Path(program).name
    if program.isdigit():
        if not 1 <= int(program) <= 20:
            raise SystemExit(f"{program} is not a level: they run from 1 to 20")
        name, program, options = f"Ladya-{program}", ladya, [f"Skill Level={program}", *options]
    name = ",".join([name, *player.split(",")[1:]])
    return [
        "-engine",
        f"cmd={Path(find_program(program)).absolute()}",
        f"name={name}",
        *(f"option.{o}" for o in options),
    ]


def faults(log: str) -> list[str]:
    """The warnings and forfeits in fastchess's output, but for a level that errs just as its opponent faces mate."""
    warnings = re.findall(r"^Warning; (?!Sign mismatch in mate scores).*", log, re.MULTILINE)
    return warnings + re.findall(r"^Finished game .*\{(?!Draw by|White mates|Black mates).*", log, re.MULTILINE)


def opening_arguments(book: Path) -> list[str]:
    if not book.is_file():
        raise SystemExit(f"there is no file {book}")
    return ["-openings", f"file={book}", f"format={'pgn' if book.suffix.lower() == '.pgn' else 'epd'}", "order=random"]
