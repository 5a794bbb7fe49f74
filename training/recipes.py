"""The networks that can be trained."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from torch import Tensor, nn

from training.batch import table_batch
from training.compass import Compass, compass_losses
from training.locator import Locator
from training.locator_losses import locator_losses
from training.losses import all_losses
from training.model import TableModel
from training.shards import Labelled


class Recipe(NamedTuple):
    build: Callable[[], nn.Module]
    losses: Callable[[Any, list[Labelled], np.random.Generator], dict[str, Tensor]]
    shards: str  # the generator's folder


def structure_losses(
    model: TableModel, group: list[Labelled], random: np.random.Generator
) -> dict[str, Tensor]:
    batch = table_batch(group, random)
    return all_losses(model(batch), batch)


RECIPES = {
    "structure": Recipe(TableModel, structure_losses, "structure"),
    "locator": Recipe(Locator, locator_losses, "locator"),
    "compass": Recipe(Compass, compass_losses, "locator"),
}
