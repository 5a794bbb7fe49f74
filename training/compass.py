"""The compass: which way up a patch of print lies.

The locator judges that from the layout, and takes some tables for their mirror image. This sees
only a few words at a time, so it must learn the shapes of glyphs.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.batch import Array
from training.encoder import ConvUnit
from training.locator_losses import Scene

HEIGHT, WIDTH = 32, 96  # of a patch, as in src/locate/compass.ts
PATCHES = 40  # in a batch


class Compass(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            ConvUnit(1, 16, 4, (2, 2)),
            ConvUnit(16, 24, stride=(1, 2)),
            ConvUnit(24, 32, stride=(2, 2)),
            ConvUnit(32, 40, stride=(2, 1)),
            nn.Conv2d(40, 4, 1),
        )

    def forward(self, ink: Tensor) -> Tensor:
        """[B, 1, HEIGHT, WIDTH] to logits [B, 4], by quarter turns clockwise of upright."""
        logits: Tensor = 8 * self.layers(ink).mean((2, 3))
        return logits


def busy_patch(pixels: Array, random: np.random.Generator) -> Array:
    """Of a few patches, the one whose ink varies most."""
    short = np.maximum(0, np.array([HEIGHT, WIDTH]) - pixels.shape)
    padded = np.pad(pixels, [(0, short[0]), (0, short[1])]) if short.any() else pixels
    corners = random.integers(np.array(padded.shape) - [HEIGHT, WIDTH] + 1, size=(4, 2))
    patches = np.stack([padded[y : y + HEIGHT, x : x + WIDTH] for y, x in corners]) / np.float32(
        255
    )
    busiest: Array = patches[np.abs(patches[:, 1:, 1:] - patches[:, :-1, :-1]).sum((1, 2)).argmax()]
    return busiest


def compass_losses(
    model: Compass, group: list[tuple[Scene, Array]], random: np.random.Generator
) -> dict[str, Tensor]:
    patches, turns = [], []
    for at in range(PATCHES):
        scene, pixels = group[at % len(group)]
        quarters = (random.choice(4, p=[0.42, 0.08, 0.42, 0.08]) - scene["turn"]) % 4
        patches.append(busy_patch(np.rot90(pixels, -quarters), random) ** random.uniform(0.6, 1.4))
        mixed = any(table[4] != scene["turn"] for table in scene["tables"])
        turns.append(-100 if mixed else (scene["turn"] + quarters) % 4)
    ink = torch.from_numpy(np.stack(patches)).float()[:, None]
    logits = model(ink.contiguous(memory_format=torch.channels_last))
    loss = functional.cross_entropy(logits, torch.tensor(turns), reduction="sum")
    return {"turns": loss * len(group) / PATCHES}
