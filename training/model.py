"""The whole network, run with teacher forcing.

It follows PIX-TAB (CVPR 2026), Parallel Token Prediction (arXiv:2603.15206) and the
Geometry-Aware Pointer loss; docs/architecture.md says where it departs from them.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from training.batch import Batch
from training.decoder import Decoder, Step, WordPointer
from training.encoder import COL_STRIDE, FINE, MIDDLE, ROW_STRIDE, WIDTH, AxisNetwork, Backbone


class Axis(NamedTuple):
    features: Tensor  # [B, L, WIDTH]
    separators: Tensor  # [B, positions, 3]


class Outputs(NamedTuple):
    rows: Axis
    cols: Axis
    step: Step
    boxes: Tensor  # [B, cells, 4]
    word_scores: Tensor  # [B, words, cells]


def pick(values: Tensor, index: Tensor) -> Tensor:
    """Rows `index` [B, ...] of each table's `values` [B, L, C], as [B, ..., C]."""
    tables, length, channels = values.shape
    starts = torch.arange(tables).reshape(-1, *[1] * (index.dim() - 1)) * length
    picked = values.reshape(-1, channels).index_select(0, (index + starts).flatten())
    return picked.reshape(*index.shape, channels)


def averaging_weights(intervals: Tensor, length: int, stride: int) -> Tensor:
    """Pixel intervals [B, N, 2] to weights [B, N, length] over features; zero for empty ones."""
    edges = torch.arange(length + 1) * stride
    covered = torch.minimum(intervals[..., 1:], edges[1:]) - torch.maximum(
        intervals[..., :1], edges[:-1]
    )
    covered = covered.clamp(min=0)
    return covered / covered.sum(2, keepdim=True).clamp(min=1e-6)


class TableModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.rows = AxisNetwork(2 * FINE + 2 * MIDDLE, ROW_STRIDE)
        self.cols = AxisNetwork(4 * FINE + 2 * MIDDLE, COL_STRIDE)
        self.decoder = Decoder()
        self.pointer = WordPointer()
        self.box_head = nn.Linear(WIDTH, 4)  # for training only

    def forward(self, batch: Batch) -> Outputs:
        encoded = [part.float() for part in self.backbone(batch.ink)]
        # bfloat16 is too coarse for the pixel coordinates from here on.
        with torch.autocast("cpu", enabled=False):
            return self.after_backbone(batch, *encoded)

    def after_backbone(
        self, batch: Batch, feature_map: Tensor, row_statistics: Tensor, col_statistics: Tensor
    ) -> Outputs:
        rows, cols = Axis(*self.rows(row_statistics)), Axis(*self.cols(col_statistics))
        tables, height, width, _ = feature_map.shape

        def strips(intervals: Tensor) -> Tensor:  # [B, N, width, MIDDLE]
            pooled = averaging_weights(intervals, height, ROW_STRIDE) @ feature_map.flatten(2)
            return pooled.reshape(tables, -1, width, MIDDLE)

        across = averaging_weights(batch.col_intervals, width, COL_STRIDE)
        areas = torch.einsum("bxw,bywc->byxc", across, strips(batch.row_intervals)).flatten(1, 2)
        features = torch.cat(
            [
                pick(areas, batch.areas).flatten(2),
                pick(rows.features, batch.axis_index[..., 0]),
                pick(cols.features, batch.axis_index[..., 1]),
            ],
            2,
        )
        step = self.decoder(batch.ids, features * batch.sees_image[..., None], batch.mask[:, None])

        cell_states = pick(step.states, batch.cell_steps)
        boxes = batch.slot_boxes + 32 * self.box_head(cell_states)
        word_weights = averaging_weights(batch.word_boxes[..., 0::2], width, COL_STRIDE)
        pooled_words = (word_weights[..., None] * strips(batch.word_boxes[..., 1::2])).sum(2)
        word_scores = self.pointer(
            pooled_words[:, :, None],
            cell_states[:, None],
            batch.word_boxes[:, :, None],
            batch.shaken_boxes[:, None],
        )
        return Outputs(rows, cols, step, boxes, word_scores)
