"""Reads the generator's shards and groups their tables by size."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from training.batch import Array, Batch, Sample, collate, table_arrays

BATCH_PIXELS = 750_000
MAX_TABLES = 32


def read_shard(index: Path) -> list[tuple[Sample, Array]]:
    samples: list[Sample] = json.loads(index.read_text())
    ends = np.cumsum([sample["width"] * sample["height"] for sample in samples])
    pixels = np.split(np.fromfile(index.with_suffix(".bin"), np.uint8), ends[:-1])
    return [(s, p.reshape(s["height"], s["width"])) for s, p in zip(samples, pixels, strict=True)]


def round_up(length: int, multiple: int) -> int:
    return -(-length // multiple) * multiple


def shard_batches(index: Path, random: np.random.Generator) -> Iterator[Batch]:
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
        room = min(MAX_TABLES, BATCH_PIXELS // (sample["width"] * sample["height"]))
        if not groups or len(groups[-1]) >= room or keys[groups[-1][0]][0] != keys[at][0]:
            groups.append([])
        groups[-1].append(at)
    for chosen in random.permutation(len(groups)):
        group = [tables[at] for at in groups[chosen]]
        height = round_up(max(sample["height"] for sample, _ in group) + 4, 8)
        width = round_up(max(sample["width"] for sample, _ in group) + 4, 16)
        yield collate(
            [table_arrays(sample, pixels, height, width, random) for sample, pixels in group]
        )


def endless_batches(
    folder: Path, worker: int, workers: int, random: np.random.Generator
) -> Iterator[Batch]:
    """Takes the newest of this worker's least used shards, so the generator can run alongside."""
    uses: Counter[Path] = Counter()
    while True:
        indexes = list(folder.glob("*.json"))
        own = [index for index in indexes if int(index.stem) % workers == worker] or indexes
        index = min(own, key=lambda path: (uses[path], -path.stat().st_mtime))
        uses[index] += 1
        yield from shard_batches(index, random)
