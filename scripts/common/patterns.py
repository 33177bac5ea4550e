"""The pattern network as it is trained, and its file. src/skill/patterns runs the same layers."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from common.records import PLANES, RAPID, SPEEDS

MAGIC = b"ladya patterns 1\n"
CHANNELS = 96
BLOCKS = 8
MIDDLE_RATING = 1600
RATING_SPREAD = 700


def floats(values: Tensor) -> bytes:
    return bytes(values.detach().float().cpu().numpy().astype("<f4").tobytes())


def packed(weights: Tensor, biases: Tensor) -> bytes:
    """A layer's weights as bytes, by rank, file, input and output; then each output's scale, and its bias."""
    weights = functional.pad(weights.detach(), (0, 0, 0, 0, 0, CHANNELS - weights.shape[1])).permute(2, 3, 1, 0)
    scales = weights.abs().amax((0, 1, 2)).clamp(min=1e-9) / 127
    return bytes((weights / scales).round().to(torch.int8).cpu().numpy().tobytes()) + floats(scales) + floats(biases)


class Layer(nn.Module):
    """A convolution, and the normalisation that the file folds into it."""

    def __init__(self, inputs: int, width: int, gain: float = 1.0) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, CHANNELS, width, padding=width // 2, bias=False)
        self.norm = nn.BatchNorm2d(CHANNELS, momentum=0.02)
        nn.init.constant_(self.norm.weight, gain)

    def forward(self, squares: Tensor) -> Tensor:
        sums: Tensor = self.norm(self.convolution(squares))
        return sums

    def pack(self) -> bytes:
        norm = self.norm
        assert norm.running_var is not None and norm.running_mean is not None
        scales = norm.weight / (norm.running_var + norm.eps).sqrt()
        return packed(self.convolution.weight * scales[:, None, None, None], norm.bias - norm.running_mean * scales)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = Layer(CHANNELS, 3)
        self.overview = nn.Parameter(torch.zeros(CHANNELS, 2 * CHANNELS))
        self.second = Layer(CHANNELS, 3, gain=0.3)

    def overview_weights(self) -> Tensor:
        # The means and maxima are large and all positive, so a step of the usual size would be too long.
        return self.overview * 0.15

    def forward(self, squares: Tensor) -> Tensor:
        overview = functional.linear(
            torch.cat([squares.mean((2, 3)), squares.amax((2, 3))], 1), self.overview_weights()
        )
        hidden = functional.relu(self.first(squares) + overview[:, :, None, None])
        return functional.relu(squares + self.second(hidden))

    def pack(self) -> bytes:
        halves = self.overview_weights()[:, :, None, None].chunk(2, 1)
        return self.first.pack() + b"".join(packed(half, torch.zeros(CHANNELS)) for half in halves) + self.second.pack()


class Patterns(nn.Module):
    """A move's logit is the sum over the channels of its origin's, times its target's, times the player's taste.

    People and Maia have tastes of their own. So both teach what to see, and people's games alone what a rating means.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stem = Layer(PLANES, 3)
        self.square_biases = nn.Parameter(torch.zeros(CHANNELS, 8, 8))
        self.blocks = nn.Sequential(*(Block() for _ in range(BLOCKS)))
        self.origins = Layer(CHANNELS, 1)
        self.targets = Layer(CHANNELS, 1)
        self.promotions = nn.Parameter(torch.tensor([0.0, -3.0, -3.0, -3.0, 1.0, 0.0, 0.0, 0.0]))
        # Each row is what one power of the rating, or one speed, adds to the taste that all share.
        self.by_rating = nn.Parameter(torch.zeros(3, CHANNELS))
        self.by_speed = nn.Parameter(torch.zeros(SPEEDS, CHANNELS))
        self.of_other_pool = nn.Parameter(torch.zeros(3, CHANNELS))
        self.of_maia = nn.Parameter(torch.zeros(3, CHANNELS))

    @staticmethod
    def powers(rating: Tensor) -> Tensor:
        spreads = (rating - MIDDLE_RATING) / RATING_SPREAD
        return torch.stack([torch.ones_like(spreads), spreads, spreads * spreads], -1)

    def persons_taste(self, rating: Tensor, speed: Tensor, in_other_pool: Tensor) -> Tensor:
        powers = self.powers(rating)
        by_speed = (speed[:, None] == torch.arange(SPEEDS, device=speed.device)).float() @ self.by_speed
        return (
            1 + powers @ self.by_rating + by_speed + in_other_pool[:, None] * powers @ self.of_other_pool
        ) / CHANNELS**0.5

    def maias_taste(self, rating: Tensor) -> Tensor:
        return (1 + self.powers(rating) @ self.of_maia) / CHANNELS**0.5

    def forward(self, planes: Tensor, moves: Tensor, tastes: list[Tensor]) -> list[Tensor]:
        """For each taste, the logarithm of each move's chance."""
        with torch.autocast(planes.device.type, torch.bfloat16, enabled=planes.is_cuda):
            sums = self.stem(planes)
            squares = functional.relu(sums + self.square_biases.to(sums.dtype))
            squares = self.blocks(squares.contiguous(memory_format=torch.channels_last))
            origins, targets = self.origins(squares), self.targets(squares)
        origins, targets = (part.permute(0, 2, 3, 1).flatten(1, 2).float() for part in (origins, targets))
        promotions = self.promotions.expand(len(moves), -1).gather(1, moves // 4096)
        routes = ((targets * taste[:, None]) @ origins.mT for taste in tastes)
        return [log_chances(logits.flatten(1).gather(1, moves % 4096) + promotions, moves) for logits in routes]

    def pack(self) -> bytes:
        tastes = self.by_rating.detach().clone()
        tastes[0] += 1 + self.by_speed.detach()[RAPID]
        head = [self.promotions, tastes / CHANNELS**0.5, self.square_biases.permute(1, 2, 0)]
        layers = [
            layer for layer in (self.stem, *self.blocks, self.origins, self.targets) if isinstance(layer, Layer | Block)
        ]
        return b"".join([MAGIC.ljust(32, b"\0"), *map(floats, head), *(layer.pack() for layer in layers)])


def log_chances(logits: Tensor, moves: Tensor) -> Tensor:
    return logits.masked_fill(moves == 0, -1e4).log_softmax(1)
