#!/usr/bin/env python3
"""Say moves of people's games with Piper's English voices, and write them down with Whisper.

Prints a table for hearing.py: the language, the FEN, the transcript, the move, and the words that were said.
Needs `pip install chess piper-tts soxr torch transformers`, and fetches the models from Hugging Face.
"""

import argparse
import itertools
import random
from functools import cache
from typing import Any

import chess
import numpy as np
import numpy.typing as npt
import soxr  # type: ignore[import-not-found, import-untyped, unused-ignore]
import torch  # type: ignore[import-not-found, unused-ignore]
from huggingface_hub import hf_hub_download  # type: ignore[import-not-found, unused-ignore]
from piper import PiperVoice, SynthesisConfig  # type: ignore[import-not-found, unused-ignore]
from transformers import pipeline  # type: ignore[import-not-found, unused-ignore]

from common.people import read_games

VOICES = [
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "en/en_US/john/medium/en_US-john-medium.onnx",
    "en/en_GB/cori/high/en_GB-cori-high.onnx",
]
WHISPER_HERTZ = 16_000


def square_words(square: chess.Square) -> str:
    # The synthesiser would read a lone "a" as the article, but reads "A4" as a letter and a digit.
    return chess.square_name(square).upper()


def move_words(board: chess.Board, move: chess.Move, rng: random.Random) -> str:
    """One of the usual ways to say a move, and one that fits no other."""
    if board.is_castling(move):
        wing, length = ("kingside", "short") if board.is_kingside_castling(move) else ("queenside", "long")
        return rng.choice([f"castles {wing}", f"castle {wing}", f"castle {length}", f"{length} castle"])
    role = board.piece_type_at(move.from_square)
    piece = chess.piece_name(role or chess.PAWN)
    origin = square_words(move.from_square)
    target = square_words(move.to_square)
    alike = [other for other in board.legal_moves if board.piece_type_at(other.from_square) == role]
    has_twin = any(other.to_square == move.to_square and other.from_square != move.from_square for other in alike)
    verb = "takes" if board.is_capture(move) else "to"
    forms = [f"{piece} from {origin} {verb} {target}"]
    if has_twin:
        forms += [f"{piece} {origin} {verb} {target}"]
    elif board.is_capture(move):
        forms += [f"{piece} takes {target}"] * 4 + [f"{piece} takes on {target}"]
        victim = board.piece_type_at(move.to_square)
        if victim and sum(board.piece_type_at(other.to_square) == victim for other in alike) == 1:
            forms += [f"{piece} takes {chess.piece_name(victim)}"] * 2
        if role == chess.PAWN:
            forms += [f"{origin[0]}-takes {target}"] * 3
    else:
        forms += [f"{piece} {target}"] * 4 + [f"{piece} to {target}"] * 3 + [target] * 4 * (role == chess.PAWN)
    promotion = f" promote to {chess.piece_name(move.promotion)}" if move.promotion else ""
    check = " check" if board.gives_check(move) and rng.random() < 0.5 else ""
    return rng.choice(forms) + promotion + check


@cache
def load_voice(name: str) -> Any:  # noqa: ANN401
    model, settings = (hf_hub_download("rhasspy/piper-voices", name + ending) for ending in ("", ".json"))
    return PiperVoice.load(model, settings)


def say(words: str, rng: random.Random) -> npt.NDArray[np.float32]:
    voice = load_voice(rng.choice(VOICES))
    chunks = list(voice.synthesize(f"{words}.", SynthesisConfig(length_scale=rng.uniform(0.9, 1.2))))
    sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
    return np.asarray(soxr.resample(sound, chunks[0].sample_rate, WHISPER_HERTZ), np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="a gzipped PGN file; each game gives one move")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--skip", type=int, default=0, help="pass over so many games first")
    parser.add_argument("--model", default="openai/whisper-base")
    args = parser.parse_args()
    rng = random.Random(args.skip)
    torch.set_num_threads(1)
    whisper = pipeline("automatic-speech-recognition", args.model, dtype=torch.bfloat16)
    settings = {"language": "en", "max_new_tokens": 24, "num_beams": 1}
    print("lang\tfen\ttranscript\tmove\tsaid")
    games = (game for game in read_games(args.games) if game.next())
    for game in itertools.islice(games, args.skip, args.skip + args.count):
        node = rng.choice(list(game.mainline()))
        board = node.parent.board()
        said = move_words(board, node.move, rng)
        heard = " ".join(whisper(say(said, rng), generate_kwargs=settings)["text"].split())
        print("en", board.fen(), heard, node.move.uci(), said, sep="\t", flush=True)


if __name__ == "__main__":
    main()
