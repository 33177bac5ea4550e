"""The Maia networks that teach, run on whole batches of records."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import maia
from common.records import Records

# The networks 1100, 1500 and 1900 are left to judge the result. In this order a weaker and a stronger one take turns.
RATINGS = (1200, 1800, 1300, 1700, 1400, 1600)
POSITIONS_SHOWN = 8
# The first planes of a record: six roles for each side, then these.
REPEATED, CASTLING_ROOKS, BLACK_TO_MOVE = 12, 13, 14


def policy_slots() -> Tensor:
    """For each move as a record codes it, its place in Maia's policy."""
    slots = np.zeros((5, 64, 64), np.int64)
    for promotion, target, origin in np.ndindex(slots.shape):
        files, ranks = target % 8 - origin % 8, target // 8 - origin // 8
        is_line = files * ranks == 0 or abs(files) == abs(ranks)
        is_move = (abs(files) <= 1 and ranks == 1) if promotion else (is_line or abs(files * ranks) == 2)
        if is_move and origin != target:
            slots[promotion, target, origin] = (
                64 * maia.plane(files, ranks, promotion + 1 if promotion else None) + origin
            )
    return torch.from_numpy(slots).flatten()


class Teachers:
    def __init__(self, records: Records) -> None:
        self.records = records
        self.device = records.table.device
        self.dtype = torch.float16 if self.device.type == "cuda" else torch.float32
        self.slots = policy_slots().to(self.device)
        self.networks = {rating: self.load(maia.Network(rating)) for rating in RATINGS}

    def load(self, network: maia.Network) -> list[list[Tensor]]:
        """The weights of the first layer, each block and the two last layers."""

        def tensor(array: np.ndarray) -> Tensor:
            return torch.tensor(array, dtype=self.dtype, device=self.device)

        def convolution(layer: maia.Layer) -> list[Tensor]:
            weights = tensor(layer[0]).unflatten(1, (-1, 3, 3))
            return [weights.contiguous(memory_format=torch.channels_last), tensor(layer[1][:, 0])]

        blocks = [[*convolution(one), *convolution(two), *map(tensor, gate)] for one, two, gate in network.blocks]
        return [convolution(network.first), *blocks, convolution(network.head), convolution(network.last)]

    def encode(self, batch: Tensor) -> Tensor:
        """As `maia.encode` does."""
        records = self.records
        shown, place, exists = [], batch, torch.ones_like(batch, dtype=torch.bool)
        for back in range(POSITIONS_SHOWN):
            planes = records.planes[place, : REPEATED + 1] * exists[:, None, None]
            if back % 2:
                planes = torch.cat([planes[:, 6:12], planes[:, :6], planes[:, 12:]], 1).flip(2)
            shown.append(planes)
            step = records.previous[place]
            place, exists = place - step, exists & (step > 0)
        inputs = records.unpack(functional.pad(torch.cat(shown, 1), (0, 0, 0, 8)), self.dtype)
        rooks = records.planes[batch, CASTLING_ROOKS]
        rights = [rooks[:, rank] >> file & 1 for rank in (0, 7) for file in (0, 7)]
        is_black = records.planes[batch, BLACK_TO_MOVE, 0] & 1
        state = [*rights, is_black, records.halfmoves[batch], torch.zeros_like(batch), torch.ones_like(batch)]
        inputs[:, -8:] = torch.stack([part.to(self.dtype) for part in state], 1)[:, :, None, None]
        return inputs

    @torch.no_grad()
    def logits(self, rating: int, batch: Tensor) -> Tensor:
        """For each of the records' moves."""
        first, *blocks, head, last = self.networks[rating]
        x = functional.conv2d(self.encode(batch), first[0], first[1], padding=1).relu_()
        for one, one_bias, two, two_bias, w1, b1, w2, b2 in blocks:
            y = functional.conv2d(functional.conv2d(x, one, one_bias, padding=1).relu_(), two, two_bias, padding=1)
            squeezed = functional.linear(y.mean((2, 3)), w1.view(len(b1), -1), b1).relu_()
            gate, shift = functional.linear(squeezed, w2.view(len(b2), -1), b2)[:, :, None, None].chunk(2, 1)
            x = x.addcmul_(y, gate.sigmoid()).add_(shift).relu_()
        policy = functional.conv2d(
            functional.conv2d(x, head[0], head[1], padding=1).relu_(), last[0], last[1], padding=1
        )
        return policy.flatten(1).gather(1, self.slots[self.records.moves[batch].long()]).float()
