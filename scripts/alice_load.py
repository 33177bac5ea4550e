#!/usr/bin/env python3
"""Start `ladya alice` on loopback, play many games at once against it, and report its latency and memory.

Each player makes a random legal move once a second. Needs `pip install chess` and a build with the `alice` feature.
"""

import argparse
import http.client
import json
import random
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import chess

from common.programs import find_program, peak_megabytes

PROMOTIONS = {"ферзя": chess.QUEEN, "ладью": chess.ROOK, "слона": chess.BISHOP, "коня": chess.KNIGHT}


def ladyas_move(board: chess.Board, text: str) -> chess.Move:
    said = text.split("Я сыграла: ")[1].splitlines()[0]
    if "рокировка" in said:
        return board.parse_san("O-O" if "короткая" in said else "O-O-O")
    origin, target = (chess.parse_square(name) for name in re.findall(r"[a-h][1-8]", said))
    promotion = re.search(r"превращение в (\w+)", said)
    return board.find_move(origin, target, PROMOTIONS[promotion[1]] if promotion else None)


def play(port: int, level: int, seconds: int, seed: int) -> list[float]:
    """One player's games, and the time that each reply to a move took."""
    rng, connection = random.Random(seed), http.client.HTTPConnection("127.0.0.1", port)
    state: dict[str, object] = {}

    def say(words: str) -> str:
        request = {"session": {}, "request": {"original_utterance": words}, "state": state}
        connection.request("POST", "/", json.dumps(request).encode())
        reply = json.load(connection.getresponse())
        state["session"] = reply["session_state"]
        return str(reply["response"]["text"])

    say(f"уровень {level}")
    board, start = chess.Board(), time.monotonic() + rng.random()
    latencies: list[float] = []
    while (now := time.monotonic()) < start + seconds:
        time.sleep(max(0, start + len(latencies) - now))
        board.push(rng.choice(list(board.legal_moves)))
        sent = time.monotonic()
        text = say(board.peek().uci())
        latencies.append(time.monotonic() - sent)
        if "новую партию" in text:
            say("да")
            board.reset()
        else:
            board.push(ladyas_move(board, text))
    return latencies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladya", type=find_program)
    parser.add_argument("--level", type=int, default=10)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=30)
    args = parser.parse_args()
    with subprocess.Popen(
        [args.ladya, "alice", "--listen", "127.0.0.1:0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stderr
            port = int(server.stderr.readline().rsplit(":", 1)[1])
            with ThreadPoolExecutor(args.players) as pool:
                players = [pool.submit(play, port, args.level, args.seconds, seed) for seed in range(args.players)]
                memory = []
                for _ in range(3):
                    time.sleep(args.seconds / 3)
                    memory.append(peak_megabytes(server.pid))
                times = sorted(1000 * latency for player in players for latency in player.result())
        finally:
            server.terminate()
    print(f"{len(times)} replies: median {times[len(times) // 2]:.0f} ms", end=", ")
    print(f"99% under {times[len(times) * 99 // 100]:.0f} ms, slowest {times[-1]:.0f} ms")
    print(f"peak memory after each third of the run: {', '.join(memory)} MB")


if __name__ == "__main__":
    main()
