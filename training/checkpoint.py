"""A checkpoint holds the weights and the training so far. Momentum is rebuilt during warm-up."""

from pathlib import Path
from typing import NamedTuple

import torch

from training.model import TableModel


class Checkpoint(NamedTuple):
    model: TableModel
    tables: int
    minutes: float


def load(path: Path) -> Checkpoint:
    stored = torch.load(path, weights_only=True)
    model = TableModel()
    model.load_state_dict(stored["weights"])
    return Checkpoint(model, stored["tables"], stored["minutes"])


def save(path: Path, checkpoint: Checkpoint) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    stored = {
        "weights": checkpoint.model.state_dict(),
        "tables": checkpoint.tables,
        "minutes": checkpoint.minutes,
    }
    torch.save(stored, partial)
    partial.replace(path)
