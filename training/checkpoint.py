"""A checkpoint holds the weights and the training so far. Momentum is rebuilt during warm-up."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import nn


class Progress(NamedTuple):
    pictures: int
    minutes: float


def load(path: Path, model: nn.Module) -> Progress:
    stored = torch.load(path, weights_only=True)
    model.load_state_dict(stored["weights"])
    return Progress(stored["pictures"], stored["minutes"])


def save(path: Path, model: nn.Module, progress: Progress) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    torch.save({"weights": model.state_dict(), **progress._asdict()}, partial)
    partial.replace(path)
