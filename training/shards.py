"""Reads the generator's shards and groups their pictures by size."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from training.batch import Array

BATCH_PIXELS = 750_000
MAX_PICTURES = 32

# A picture's truth, which holds its width and height, and its pixels.
Labelled = tuple[Any, Array]


def read_shard(index: Path) -> list[Labelled]:
    samples = json.loads(index.read_text())
    ends = np.cumsum([sample["width"] * sample["height"] for sample in samples])
    pixels = np.split(np.fromfile(index.with_suffix(".bin"), np.uint8), ends[:-1])
    return [(s, p.reshape(s["height"], s["width"])) for s, p in zip(samples, pixels, strict=True)]


def shard_groups(index: Path, random: np.random.Generator) -> Iterator[list[Labelled]]:
    tables = read_shard(index)
    # Heights in classes a fifth apart, and within each class by width, leave little padding.
    phase = random.random()
    keys = [
        (int(np.log(s["height"]) / 0.17 + phase), s["width"] * random.uniform(0.97, 1.03))
        for s, _ in tables
    ]
    groups: list[list[int]] = []
    for at in sorted(range(len(tables)), key=keys.__getitem__):
        sample = tables[at][0]
        room = min(MAX_PICTURES, BATCH_PIXELS // (sample["width"] * sample["height"]))
        if not groups or len(groups[-1]) >= room or keys[groups[-1][0]][0] != keys[at][0]:
            groups.append([])
        groups[-1].append(at)
    for chosen in random.permutation(len(groups)):
        yield [tables[at] for at in groups[chosen]]


def endless_groups(
    folder: Path, worker: int, workers: int, random: np.random.Generator
) -> Iterator[list[Labelled]]:
    """Takes the newest of this worker's least used shards, so the generator can run alongside."""
    uses: Counter[Path] = Counter()
    while True:
        indexes = list(folder.glob("*.json"))
        own = [index for index in indexes if int(index.stem) % workers == worker] or indexes
        index = min(own, key=lambda path: (uses[path], -path.stat().st_mtime))
        uses[index] += 1
        yield from shard_groups(index, random)
