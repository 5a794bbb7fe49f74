"""Turns the generator's tables into teacher-forced tensors.

src/structure/steps.ts builds the same steps at inference; the parity test holds the two together.
"""

from typing import Any, NamedTuple, TypedDict

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from training import decoder
from training.decoder import ID_COUNTS, LABELS, NO_LABEL, REGISTERS, SLOT_AREAS
from training.encoder import COL_STRIDE, LINE_STEP, ROW_STRIDE

Array = NDArray[Any]
IGNORED = -100
REGISTER_GROUPS = 4  # sampled positions a table, which keeps sequences short


class Sample(TypedDict):
    """As scripts/synth/sample.ts describes it."""

    width: int
    height: int
    rowBands: list[list[float]]
    colBands: list[list[float]]
    labels: list[str]
    headerRows: int
    words: list[list[float]]


class Batch(NamedTuple):
    ink: Tensor  # [B, 1, H, W]
    row_targets: Tensor  # [B, positions, 5], see axis_targets
    col_targets: Tensor
    row_intervals: Tensor  # [B, N, 2], see intervals_of
    col_intervals: Tensor
    ids: Tensor  # [B, T, 5]
    areas: Tensor  # [B, T, len(SLOT_AREAS)] into row intervals x column intervals
    axis_index: Tensor  # [B, T, 2]
    sees_image: Tensor  # [B, T]: false for registers
    mask: Tensor  # [B, T, T]
    targets: Tensor  # [B, T]
    headers: Tensor  # [B, T]
    cell_steps: Tensor  # [B, cells]
    cell_places: Tensor  # [B, cells, 2]: row and column, IGNORED for padding
    slot_boxes: Tensor  # [B, cells, 4]
    cell_boxes: Tensor
    shaken_boxes: Tensor  # cell boxes as a faulty grid would give them
    word_boxes: Tensor  # [B, words, 4]
    word_cells: Tensor  # [B, words]


PADDING = {"targets": IGNORED, "headers": IGNORED, "cell_places": IGNORED, "word_cells": IGNORED}


def axis_targets(bands: Array, length: int, steps: Array) -> Array:
    """For each position: band cover, peak height, weight, the line ahead and its step."""
    centres = (np.arange(length // LINE_STEP) + 0.5) * LINE_STEP
    low, best, high = np.clip(bands, 1, length - 1).T[:, :, None]
    low, high = np.minimum(low, best - 1.2), np.maximum(high, best + 1.2)
    covers = np.clip(np.minimum(centres - low, high - centres) / LINE_STEP + 0.5, 0, 1)
    cover = covers.max(0)
    peak = np.exp(-0.5 * ((centres - best) / np.maximum(1.3, (high - low) / 10)) ** 2).max(0)
    ahead = (centres >= high + 1).sum(0)
    # A wide gutter is one decision, like a narrow one, so its positions count for less.
    run = 2 * ahead + (cover > 0)
    weight = np.bincount(run)[run] ** -0.5
    return np.stack([cover, peak, weight, ahead, steps[ahead]], 1).astype(np.float32)


def intervals_of(lines: Array, stride: int) -> Array:
    """An empty interval, then one around each line and one between each two in turn."""
    intervals = np.zeros((2 * len(lines), 2), np.float32)
    intervals[1::2] = lines[:, None] + [-stride / 2, stride / 2]
    intervals[2::2] = np.stack([lines[:-1], lines[1:]], 1)
    return intervals


def step_arrays(
    labels: Array, xs: Array, ys: Array, header_rows: int, anchors: Array
) -> dict[str, Array]:
    """One step for the start and for each token, then the registers of the steps in `anchors`."""
    rows, cols = labels.shape
    # The input token's place. Row 0 holds the start, the top line and the column lines.
    row = np.concatenate([np.zeros(cols + 3, int), np.repeat(np.arange(1, rows + 1), cols + 1)])
    col = np.concatenate([[0], np.arange(cols + 2), np.tile(np.arange(cols + 1), rows)])
    body = np.concatenate([np.full((rows, 1), decoder.ROW_LINE), labels], 1).ravel()
    kind = np.concatenate(
        [[decoder.START, decoder.ROW_LINE], np.full(cols + 1, decoder.COL_LINE), body]
    )
    following = np.append(np.minimum(kind[1:], decoder.ANY_LINE), decoder.END)
    at_slot = (row > 0) & (col < cols)
    slot_row, slot_col = np.maximum(row - 1, 0), np.minimum(col, cols - 1)
    above = np.where(at_slot & (row > 1), labels[slot_row - 1, slot_col], NO_LABEL)

    down = 2 * slot_row[:, None] + 2 + np.array(SLOT_AREAS)[:, 0]
    across = 2 * slot_col[:, None] + 2 + np.array(SLOT_AREAS)[:, 1]
    areas = np.stack([down, across % (2 * cols + 2)], 2) * at_slot[:, None, None]
    y = np.where(at_slot, (ys[slot_row] + ys[row]) / 2, ys[row])
    x = xs[np.where(row > 0, col, np.maximum(col - 1, 0))]
    y[0], x[:2] = 0, 0

    steps = len(kind)
    anchor = np.repeat(anchors, REGISTERS)
    ahead = np.tile(np.arange(1, REGISTERS + 1), len(anchors))
    in_body = row[anchor] > 0
    window_row = np.concatenate([row, row[anchor]])
    row = np.concatenate([row, row[anchor] + in_body * ((col[anchor] + ahead) // (cols + 1))])
    col = np.concatenate(
        [col, np.where(in_body, (col[anchor] + ahead) % (cols + 1), col[anchor] + ahead)]
    )
    left = np.where(row > 0, np.minimum(cols - col, 3), 4)

    def with_registers(values: Array, fill: int) -> Array:
        return np.concatenate([values, np.full((len(anchor), *values.shape[1:]), fill)])

    ids = np.stack(
        [with_registers(kind, decoder.REGISTER), with_registers(above, NO_LABEL), row, col, left], 1
    )
    order = np.arange(len(row))
    reach = np.concatenate([order[:steps], anchor])
    group = np.concatenate([np.full(steps, -1), np.arange(len(anchor)) // REGISTERS])
    recent = (window_row == 0) | (window_row >= window_row[:, None] - 1)
    mask = np.where(
        group < 0,
        (order <= reach[:, None]) & recent,
        (group == group[:, None]) & (order <= order[:, None]),
    )
    guessed = np.append(following, [IGNORED] * REGISTERS)[anchor + ahead]
    return {
        "ids": np.minimum(ids, np.array(ID_COUNTS) - 1),
        "areas": with_registers(areas, 0),
        "axis_index": with_registers(
            np.stack([y // ROW_STRIDE, x // COL_STRIDE], 1).astype(int), 0
        ),
        "sees_image": order < steps,
        "mask": mask,
        "targets": np.concatenate([np.where(at_slot, following, IGNORED), guessed]),
        "headers": with_registers(
            np.where(at_slot & (col[:steps] == 0), slot_row < header_rows, IGNORED), IGNORED
        ),
    }


def cell_arrays(
    labels: Array, xs: Array, ys: Array, words: Array, shake: Array
) -> dict[str, Array]:
    rows, cols = labels.shape
    row, col = np.nonzero(labels == 0)
    owner = (np.cumsum(labels == 0) - 1).reshape(rows, cols)
    bottom, right = row + 1, col + 1
    for r, c in zip(*np.nonzero(labels), strict=True):
        owner[r, c] = owner[r, c - 1] if LABELS[labels[r, c]] == "L" else owner[r - 1, c]
        bottom[owner[r, c]], right[owner[r, c]] = r + 1, c + 1

    def boxes(xs: Array, ys: Array, right: Array, bottom: Array) -> Array:
        return np.stack([xs[col], ys[row], xs[right], ys[bottom]], 1).astype(np.float32)

    return {
        "cell_steps": cols + 3 + row * (cols + 1) + col,
        "cell_places": np.stack([row, col], 1),
        "slot_boxes": boxes(xs, ys, col + 1, row + 1),
        "cell_boxes": boxes(xs, ys, right, bottom),
        "shaken_boxes": boxes(xs + 2 * shake[: cols + 1], ys + shake[cols + 1 :], right, bottom),
        "word_boxes": words[:, :4].astype(np.float32),
        "word_cells": owner[words[:, 4].astype(int), words[:, 5].astype(int)],
    }


def teacher_lines(bands: Array, length: int, random: np.random.Generator) -> Array:
    """Lines as decoding finds them: near their best place, or at times anywhere in the band."""
    low, best, high = bands.T
    anywhere = low + (high - low) * random.random(len(best))
    lines = np.where(
        random.random(len(best)) < 0.12, anywhere, best + random.normal(0, 0.7, len(best))
    )
    return np.sort(np.clip(lines, 1, length - 1))


def table_arrays(
    sample: Sample, pixels: Array, height: int, width: int, random: np.random.Generator
) -> dict[str, Array]:
    """One table, placed at random on a blank image of the batch's size."""
    top, left = (
        random.integers(min(room, 12) + 1)
        for room in (height - sample["height"], width - sample["width"])
    )
    ink = np.zeros((1, height, width), np.float32)
    ink[0, top : top + sample["height"], left : left + sample["width"]] = pixels * np.float32(
        1 / 255
    )
    row_bands, col_bands = np.array(sample["rowBands"]) + top, np.array(sample["colBands"]) + left
    ys, xs = teacher_lines(row_bands, height, random), teacher_lines(col_bands, width, random)
    labels = np.array([[LABELS.index(label) for label in row] for row in sample["labels"]])
    rows, cols = labels.shape
    words = np.array(sample["words"]).reshape(-1, 6) + np.array([left, top, left, top, 0, 0])
    anchors = random.integers(cols + 2, cols + 3 + rows * (cols + 1), REGISTER_GROUPS)
    shake = random.normal(0, random.choice([0.1, 1, 2.5]), rows + cols + 2)
    return {
        "ink": ink,
        "row_targets": axis_targets(
            row_bands, height, np.append(0, cols + 2 + np.arange(rows + 1) * (cols + 1))
        ),
        "col_targets": axis_targets(col_bands, width, 1 + np.arange(cols + 2)),
        "row_intervals": intervals_of(ys, ROW_STRIDE),
        "col_intervals": intervals_of(xs, COL_STRIDE),
        **step_arrays(labels, xs, ys, sample["headerRows"], anchors),
        **cell_arrays(labels, xs, ys, words, shake),
    }


def collate(tables: list[dict[str, Array]]) -> Batch:
    fields = {}
    for name in Batch._fields:
        arrays = [table[name] for table in tables]
        shape = np.max([array.shape for array in arrays], 0).clip(min=1)
        padded = np.full((len(arrays), *shape), PADDING.get(name, 0), arrays[0].dtype)
        for target, array in zip(padded, arrays, strict=True):
            target[tuple(slice(length) for length in array.shape)] = array
        fields[name] = torch.from_numpy(padded)
    fields["areas"] = (
        fields["areas"][..., 0] * fields["col_intervals"].shape[1] + fields["areas"][..., 1]
    )
    # Padding steps must attend to something.
    fields["mask"][:, :, 0] = True
    fields["ink"] = fields["ink"].contiguous(memory_format=torch.channels_last)
    return Batch(**fields)


def padded_size(pictures: list[Array], rows: int, cols: int) -> tuple[int, int]:
    """A height and width that hold every picture and a margin, in multiples of these."""
    height, width = (np.max([pixels.shape for pixels in pictures], 0) + 4).tolist()
    return -(-height // rows) * rows, -(-width // cols) * cols


def table_batch(group: list[tuple[Sample, Array]], random: np.random.Generator) -> Batch:
    height, width = padded_size([pixels for _, pixels in group], 2 * ROW_STRIDE, 2 * COL_STRIDE)
    return collate(
        [table_arrays(sample, pixels, height, width, random) for sample, pixels in group]
    )
