#!/usr/bin/env python3
"""Train the pattern network of levels 3 to 19, on Maia's chances and people's moves together.

Needs `pip install chess numpy torch`, and the Maia networks in the folder named by MAIA_NETWORKS. It uses a
graphics card if there is one. OUT.checkpoint is saved every minute, and a rerun resumes from it.
"""

import argparse
import itertools
import os
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor

from common.patterns import Patterns, log_chances
from common.records import HELD_BACK, NO_MOVE, OTHER_POOL, Records
from common.teachers import RATINGS, Teachers

# What a person's move counts for, beside Maia's chances.
PLAYED_WEIGHT = 0.6
# Before this ply people's games are plenty, and Maia knows only the fashions of its years.
FIRST_TAUGHT_PLY = 8
MUON_RATE = 0.01
MUON_DECAY = 0.02
MUON_MOMENTUM = 0.95
ADAM_RATE = 0.003
WARM_UP_STEPS = 200
SAVE_SECONDS = 60
BANDS = (700, 1100, 1500, 1900, 2300)


def orthogonalised(matrices: Tensor) -> Tensor:
    """Brings the singular values near 1, by Newton and Schulz's iteration with the coefficients of Jordan's Muon."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x


class Trainer:
    """Muon moves the blocks' convolutions, and Adam the rest."""

    def __init__(self, records: Records) -> None:
        self.records = records
        self.teachers = Teachers(records)
        self.model = Patterns().to(records.table.device)
        named = dict(self.model.named_parameters())
        self.filters = [named.pop(name) for name in list(named) if name.startswith("blocks") and "convolution" in name]
        self.adam = torch.optim.Adam(named.values(), betas=(0.9, 0.98), fused=True)
        self.momenta = torch.zeros_like(torch.stack(self.filters)).flatten(2)
        self.dtype = torch.bfloat16 if records.table.is_cuda else torch.float32

    def predict(self, batch: Tensor, maias_rating: int) -> list[Tensor]:
        """As the positions' players would choose, and as Maia would."""
        records, model = self.records, self.model
        rating = records.rating[batch].float()
        tastes = [
            model.persons_taste(rating, records.speed[batch], records.source[batch] == OTHER_POOL),
            model.maias_taste(torch.full_like(rating, maias_rating)),
        ]
        predicted: list[Tensor] = model(
            records.unpack(records.planes[batch], self.dtype), records.moves[batch].long(), tastes
        )
        return predicted

    def played_loss(self, batch: Tensor, predicted: Tensor) -> Tensor:
        played = self.records.played[batch]
        is_known = played != NO_MOVE
        return -predicted.gather(1, (played * is_known)[:, None])[:, 0] * is_known

    def plies_back(self, batch: Tensor, plies: int) -> Tensor:
        """Whether each position has so many plies before it."""
        for _ in range(plies - 1):
            batch = batch - self.records.previous[batch]
        return self.records.previous[batch] > 0

    def learn(self, batch: Tensor, teacher: int, share_of_rate: float) -> Tensor:
        """Returns the mean loss on people's moves, and the divergence from the teacher."""
        taught = log_chances(self.teachers.logits(teacher, batch), self.records.moves[batch])
        as_person, as_maia = self.predict(batch, teacher)
        divergence = (taught.exp() * (taught - as_maia)).sum(1) * self.plies_back(batch, FIRST_TAUGHT_PLY)
        losses = torch.stack([self.played_loss(batch, as_person).mean(), divergence.mean()])
        self.model.zero_grad()
        torch.autograd.backward(PLAYED_WEIGHT * losses[0] + losses[1])
        self.adam.param_groups[0]["lr"] = ADAM_RATE * share_of_rate
        self.adam.step()
        with torch.no_grad():
            gradients = torch.stack([weights.grad for weights in self.filters if weights.grad is not None]).flatten(2)
            self.momenta.lerp_(gradients, 1 - MUON_MOMENTUM)
            steps = orthogonalised(gradients.lerp(self.momenta, MUON_MOMENTUM))
            rate = MUON_RATE * share_of_rate
            for weights, step in zip(self.filters, steps, strict=True):
                weights.mul_(1 - rate * MUON_DECAY).sub_(step.view(weights.shape), alpha=rate)
        return losses.detach()

    @torch.no_grad()
    def held_back_losses(self, batch_size: int) -> str:
        """From move 6 on, by rating, with the nearest teacher's beside."""
        records, texts = self.records, []
        held_back = (records.source == HELD_BACK).nonzero()[:, 0]
        held_back = held_back[self.plies_back(held_back, 10)]
        self.model.eval()
        for band in BANDS:
            near = held_back[(records.rating[held_back] - band).abs() <= 200]
            teacher = min(RATINGS, key=lambda rating: abs(rating - band))
            own = taught = 0.0
            for batch in near.split(batch_size) if len(near) else ():
                with torch.compiler.set_stance("force_eager"):
                    own += self.played_loss(batch, self.predict(batch, teacher)[0]).sum().item() / len(near)
                chances = log_chances(self.teachers.logits(teacher, batch), records.moves[batch])
                taught += self.played_loss(batch, chances).sum().item() / len(near)
            texts.append(f"{band}: {own:.3f} (Maia {teacher}: {taught:.3f})")
        self.model.train()
        return ", ".join(texts)


def batches(records: Records, size: int) -> Iterator[Tensor]:
    usable = (records.source != HELD_BACK).nonzero()[:, 0]
    while True:
        yield from usable[torch.randperm(len(usable), device=usable.device)].split(size)[: max(1, len(usable) // size)]


def train(trainer: Trainer, args: argparse.Namespace) -> None:
    checkpoint = Path(f"{args.out}.checkpoint")
    seconds, steps = 0.0, 0
    if checkpoint.exists():
        seconds, steps, model, adam, trainer.momenta = torch.load(checkpoint, trainer.momenta.device)
        trainer.model.load_state_dict(model)
        trainer.adam.load_state_dict(adam)
        print(f"resuming after {seconds / 60:.1f} minutes")
    began, saved, losses = time.monotonic() - seconds, seconds, []
    for batch, teacher in zip(batches(trainer.records, args.batch), itertools.cycle(RATINGS)):
        if seconds >= 60 * args.minutes:
            break
        steps += 1
        losses.append(trainer.learn(batch, teacher, min(steps / WARM_UP_STEPS, 1 - seconds / (60 * args.minutes))))
        seconds = time.monotonic() - began
        if seconds - saved >= SAVE_SECONDS or seconds >= 60 * args.minutes:
            state = (seconds, steps, trainer.model.state_dict(), trainer.adam.state_dict(), trainer.momenta)
            torch.save(state, f"{checkpoint}.part")
            os.replace(f"{checkpoint}.part", checkpoint)
            played, divergence = torch.stack(losses).mean(0).tolist()
            print(
                f"{seconds:.0f} s, {steps * args.batch} positions: loss {played:.4f}, divergence {divergence:.4f}",
                flush=True,
            )
            saved, losses = seconds, []
    args.out.write_bytes(trainer.model.pack())
    print(f"wrote {args.out}; its loss on held-back games near {trainer.held_back_losses(args.batch)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("positions", type=Path, help="from `ladya train positions`")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--minutes", type=float, required=True, help="the learning rate falls over this time")
    parser.add_argument("--batch", type=int, default=4096)
    args = parser.parse_args()
    torch.set_float32_matmul_precision("high")
    torch.backends.cudnn.benchmark = True
    trainer = Trainer(Records(args.positions, torch.device("cuda" if torch.cuda.is_available() else "cpu")))
    if torch.cuda.is_available():
        for block in trainer.model.blocks:
            block.compile(dynamic=False)
    train(trainer, args)


if __name__ == "__main__":
    main()
