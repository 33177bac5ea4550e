"""Short uses of a binary in an empty folder. Each returns what it saw, which must be the same on every platform."""

import gzip
import json
import os
import re
import shutil
import subprocess
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from .programs import GAMES_SEED, SEEDED_GAMES

GAME = '[White "Анна"]\n[Black "Bob"]\n[Date "2025.01.01"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 d6 *\n'
GAMES_FILE = "мои партии.pgn"


class Failure(Exception):
    pass


def require(holds: object, cause: str) -> None:
    if not holds:
        raise Failure(cause)


def trial_output(command: list[str], folder: Path, script: str = "", seconds: int = 600) -> str:
    """The command's output. Its failure is the trial's."""
    run = subprocess.run(
        command, cwd=folder, input=script, capture_output=True, encoding="utf-8", timeout=seconds, check=False
    )
    require(run.returncode == 0, f"{command[1:]} ended with {run.returncode}: {run.stderr or run.stdout[-1000:]}")
    return run.stdout


def bench(ladya: str, folder: Path) -> str:
    return trial_output([ladya, "bench"], folder).splitlines()[-1].split()[0] + " nodes"


def seeded_games(ladya: str, folder: Path) -> str:
    """Each level's moves in the positions of its recorded game."""
    chosen = []
    for row in SEEDED_GAMES.read_text().splitlines():
        level, *moves = row.split()
        script = "".join(f"position startpos moves {' '.join(moves[:ply])}\ngo\n" for ply in range(len(moves)))
        replies = trial_output([ladya, f"--seed={GAMES_SEED}", f"--skill={level}"], folder, script)
        chosen += [f"level {level}: {move}" for move in re.findall(r"^bestmove (\S+)", replies, re.MULTILINE)]
    return "\n".join(chosen)


def play(ladya: str, folder: Path) -> str:
    """Two visits to a game that was saved as Russian Windows does."""
    (folder / GAMES_FILE).write_text(GAME, encoding="cp1251", newline="\r\n")
    command = [ladya, "play", "--lang=ru", "--skill=9", "--seed=1", "--pgn", GAMES_FILE]
    said = trial_output(command, folder, "конь эф три\n") + trial_output(command, folder, "а3\n")
    saved = (folder / GAMES_FILE).read_text(encoding="cp1251")
    require(all(part in saved for part in ["Анна", "4. Nf3", "5. a3"]), f"the saved game is {saved}")
    return said + saved


def review(ladya: str, folder: Path) -> str:
    (folder / GAMES_FILE).write_bytes(gzip.compress(GAME.encode()))
    outputs = {"--out": "разбор.pgn", "--html": "разбор.html", "--table": "разбор.tsv"}
    flags = [f"{flag}={name}" for flag, name in outputs.items()]
    said = trial_output([ladya, "review", GAMES_FILE, "--lang=ru", "--effort=5", "--threads=2", *flags], folder)
    require("Фh4??" in said, f"the blunder is not in {said}")
    return said + "".join((folder / name).read_text(encoding="utf-8") for name in outputs.values())


def board(ladya: str, folder: Path) -> str:
    """The page, and a move and its answer in a saved game."""
    (folder / GAMES_FILE).write_text(GAME, encoding="utf-8")
    command = [ladya, "board", "--no-open", "--listen=127.0.0.1:0", "--skill=9", "--seed=1", "--pgn", GAMES_FILE]
    environment = {**os.environ, "XDG_STATE_HOME": str(folder)}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            link = urlsplit(server.stdout.readline().strip())
            require(link.netloc, "the server names no address")
            page = ask(link, "GET", "")
            ask(link, "POST", "api/game", json.dumps({"do": "move", "uci": "h4f3", "ply": 6}))
            ask(link, "POST", "api/reply")
        finally:
            server.kill()
    saved = (folder / GAMES_FILE).read_text(encoding="utf-8")
    require(re.search(r"4\. Nf3\s+(4\.\.\. )?[a-zA-Z]", saved), f"the saved game is {saved}")
    return page + saved


def ask(link: SplitResult, method: str, path: str, body: str = "") -> str:
    connection = HTTPConnection(link.netloc, timeout=60)
    connection.request(method, link.path + path, body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    text = response.read().decode()
    require(response.status == 200, f"{path} gives {response.status}: {text}")
    return text


def tablebases(ladya: str, folder: Path, tables: Path) -> str:
    """Only one move wins, and a search so short cannot see it."""
    copies = folder / "Мои таблицы 3"
    copies.mkdir()
    for table in tables.glob("K?vK.rtb[wz]"):
        shutil.copy(table, copies)
    script = f"setoption name SyzygyPath value {copies}\nposition fen 5k2/8/8/8/8/2P5/8/3K4 w\ngo depth 2\n"
    replies = trial_output([ladya], folder, script)
    require(re.search(r"tbhits [1-9]", replies) and "bestmove d1c2" in replies, f"the search says {replies}")
    return replies.partition(" in ")[0].removeprefix("info string ") + ", and plays d1c2"
