"""The positions that `ladya train positions` writes, held on the device that trains."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

PLANES = 56
MOST_MOVES = 64
RECORD_BYTES = 8 * PLANES + 2 * MOST_MOVES + 8
MAIN_POOL, OTHER_POOL, HELD_BACK, OWN_PLAY = range(4)
SPEEDS = 5
RAPID = 3
NO_MOVE = 255
RECORDS_PER_READ = 500_000


class Records:
    def __init__(self, path: Path, device: torch.device) -> None:
        size = path.stat().st_size
        if size == 0 or size % RECORD_BYTES:
            raise SystemExit(f"{path}: it is not a whole file of `ladya train positions`")
        self.table = torch.empty((size // RECORD_BYTES, RECORD_BYTES), dtype=torch.uint8, device=device)
        with path.open("rb") as file:
            for part in self.table.split(RECORDS_PER_READ):
                part.copy_(torch.from_numpy(np.fromfile(file, np.uint8, part.numel())).view(part.shape))
        # A plane is eight bytes, one for each rank.
        self.planes = self.table[:, : 8 * PLANES].unflatten(1, (PLANES, 8))
        words = self.table[:, 8 * PLANES : -4].view(torch.int16)
        self.moves = words[:, :MOST_MOVES]
        self.previous, self.rating = words[:, MOST_MOVES:].long().unbind(1)
        self.speed, self.source, self.played, self.halfmoves = self.table[:, -4:].long().unbind(1)
        self.bits = ((torch.arange(256)[:, None] >> torch.arange(8)) & 1).to(device)

    def unpack(self, planes: Tensor, dtype: torch.dtype) -> Tensor:
        """From a byte for each rank to a number for each square."""
        squares = torch.nn.functional.embedding(planes.int(), self.bits.to(dtype))
        return squares.contiguous(memory_format=torch.channels_last)
