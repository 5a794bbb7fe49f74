"""The locator's targets and losses, each a sum over a batch's pictures."""

from typing import TypedDict

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.batch import Array, padded_size
from training.locator import COARSEST, STRIDE, TABLE, TURNS, WHOLE, Locator

UPSIDE_DOWN = 0.2  # the share of pictures that are given half a turn
EDGE_WEIGHT = 3  # of the outputs near a table's edge, which are what parts two tables


class Scene(TypedDict):
    """As scripts/synth/pages/scenes.ts describes it."""

    turn: int
    whole: bool
    level: bool
    tables: list[list[int]]


def restyled(scene: Scene, pixels: Array, stretch: Array, gamma: float) -> tuple[Scene, Array]:
    """The same picture in other proportions and a heavier or lighter face, so that shards last."""
    size = np.maximum(1, np.round(pixels.shape * stretch)).astype(int)
    ink = torch.from_numpy(pixels / np.float32(255))[None, None]
    scaled = functional.interpolate(ink, size.tolist(), mode="bilinear")[0, 0] ** gamma
    down, across = size / pixels.shape
    tables = np.array(scene["tables"]).reshape(-1, 5) * [across, down, across, down, 1]
    return {**scene, "tables": tables.round().astype(int).tolist()}, 255 * scaled.numpy()


def scene_arrays(
    scene: Scene, pixels: Array, height: int, width: int, random: np.random.Generator
) -> tuple[Array, ...]:
    """The ink; then for each output its table cover, whether that counts, and its turn."""
    tables = np.array(scene["tables"], int).reshape(-1, 5)
    half = 2 * (random.random() < (0.5 if scene["turn"] % 2 else UPSIDE_DOWN))
    rows, cols = pixels.shape
    if half:
        pixels = pixels[::-1, ::-1]
        tables[:, :4] = [cols, rows, cols, rows] - tables[:, [2, 3, 0, 1]]
    top, left = (random.integers(min(room, 12) + 1) for room in (height - rows, width - cols))
    ink = np.zeros((1, height, width), np.float32)
    # Any one stroke of a photo or a faded scan can set the scale of the ink.
    strength = random.uniform(0.5, 1) if random.random() < 0.2 else 1
    ink[0, top : top + rows, left : left + cols] = pixels * np.float32(strength / 255)

    def covered(length: int, start: int, end: int) -> Array:
        edges = np.arange(0, length, STRIDE)
        inside = np.minimum(edges + STRIDE, end) - np.maximum(edges, start)
        shares: Array = inside.clip(0) / STRIDE
        return shares

    cover = np.zeros((height // STRIDE, width // STRIDE), np.float32)
    turns = np.full(cover.shape, (scene["turn"] + half) % 4)
    for x0, y0, x1, y1, turn in tables:
        own = np.outer(covered(height, y0 + top, y1 + top), covered(width, x0 + left, x1 + left))
        cover = np.maximum(cover, own.astype(np.float32))
        turns[own > 0.5] = (turn + half) % 4
    # Tables are looked for only in a level picture, with something in it the right way up.
    counts = ((cover == 0) | (turns == 0)) & scene["level"] & (turns == 0).any()
    return ink, cover, counts, turns


def locator_losses(
    model: Locator, group: list[tuple[Scene, Array]], random: np.random.Generator
) -> dict[str, Tensor]:
    if random.random() < 0.6:
        stretch = random.uniform(0.8, 1.1) * random.uniform([0.95, 0.85], [1.05, 1.15])
        group = [restyled(*one, stretch, np.exp(random.uniform(-0.7, 0.3))) for one in group]
    height, width = padded_size([pixels for _, pixels in group], COARSEST, COARSEST)
    width = max(width, 2 * COARSEST)  # batch norm needs more than one value
    arrays = [scene_arrays(scene, pixels, height, width, random) for scene, pixels in group]
    ink, cover, counts, turns = (
        torch.from_numpy(np.stack(part)) for part in zip(*arrays, strict=True)
    )
    logits = model(ink.contiguous(memory_format=torch.channels_last))

    # As in src/locate/locator.ts, an output's vote weighs as much as its ink varies.
    detail = functional.avg_pool2d((ink - ink.roll((1, 1), (2, 3))).abs(), STRIDE)[:, 0]
    votes = detail / detail.sum((1, 2), keepdim=True).clamp(min=1e-3)
    near = functional.max_pool2d(torch.stack([cover, 1 - cover], 1), 5, 1, 2).amin(1)
    weights = counts * (0.4 + EDGE_WEIGHT * near + (detail > 0.02))
    tables = functional.binary_cross_entropy_with_logits(
        logits[:, TABLE], cover, weights, reduction="sum"
    )
    wholes = torch.tensor([float(scene["whole"]) for scene, _ in group])
    pooled = (logits[:, WHOLE] * votes).sum((1, 2))
    whole = functional.binary_cross_entropy_with_logits(pooled, wholes, reduction="sum")
    turn = functional.cross_entropy(logits[:, TURNS], turns, reduction="none")
    return {"tables": 0.02 * tables, "whole": 2 * whole, "turns": 6 * (turn * votes).sum()}
