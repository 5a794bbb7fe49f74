"""The networks cut into the stateless graphs that the TypeScript runtime calls."""

import copy
import warnings
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from training.compass import Compass
from training.decoder import ID_COUNTS, LAYERS, STEP_FEATURES
from training.encoder import FINE, MIDDLE, WIDTH, ConvUnit
from training.locator import Locator
from training.model import TableModel

# The graphs that read an image, and that are quantised, with the shards that suit each.
CONVOLUTIONAL = {"backbone": "structure", "locator": "locator", "compass": "locator"}
# Which of a column's statistics are maxima; strips of a tall image merge those differently.
IS_MAXIMUM = torch.tensor(
    [flag for size in (FINE, FINE, MIDDLE) for flag in [False] * size + [True] * size]
)
MEANS_THEN_MAXIMA = IS_MAXIMUM.argsort(stable=True)


def fold(module: nn.Module) -> None:
    """Folds each batch norm and shortcut into its convolution: additions are slow in int8."""
    for name, child in module.named_children():
        if not isinstance(child, ConvUnit):
            fold(child)
            continue
        conv = fuse_conv_bn_eval(child.conv, child.norm)
        if child.residual:
            middle = conv.kernel_size[0] // 2
            conv.weight.data[:, :, middle, middle] += torch.eye(conv.out_channels)
        setattr(module, name, nn.Sequential(conv, nn.ReLU()))


class BackboneGraph(nn.Module):
    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self.backbone = copy.deepcopy(model.backbone)
        fold(self.backbone)

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        feature_map, rows, cols = self.backbone(ink)
        return feature_map, rows, cols[..., MEANS_THEN_MAXIMA]


class AxesGraph(nn.Module):
    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self.rows, self.cols = model.rows, model.cols
        self.order = MEANS_THEN_MAXIMA.argsort()

    def forward(self, rows: Tensor, cols: Tensor) -> tuple[Tensor, ...]:
        return (*self.rows(rows), *self.cols(cols[..., self.order]))


class Graph(NamedTuple):
    module: nn.Module
    # A name stands for a length that varies.
    inputs: dict[str, tuple[int | str, ...]]
    outputs: list[str]


def graphs_of(model: TableModel, locator: Locator, compass: Compass) -> dict[str, Graph]:
    """Folds the locator and the compass in place."""
    fold(locator)
    fold(compass)
    return {
        "locator": Graph(locator, {"ink": (1, 1, "height", "width")}, ["logits"]),
        "compass": Graph(compass, {"ink": ("patches", 1, "height", "width")}, ["logits"]),
        "backbone": Graph(
            BackboneGraph(model), {"ink": (1, 1, "height", "width")}, ["map", "rows", "cols"]
        ),
        "axes": Graph(
            AxesGraph(model),
            {"rows": (1, "height", 2 * FINE + 2 * MIDDLE), "cols": (1, "width", len(IS_MAXIMUM))},
            ["rowFeatures", "rowSeparators", "colFeatures", "colSeparators"],
        ),
        "decoder": Graph(
            model.decoder,
            {
                "ids": (1, "steps", len(ID_COUNTS)),
                "features": (1, "steps", STEP_FEATURES),
                "mask": (1, 1, "steps", "keys"),
                "past": (1, "past", LAYERS * 2 * WIDTH),
            },
            ["states", "logits", "queries", "keysValues"],
        ),
        "pointer": Graph(
            model.pointer,
            {
                "pooled": ("pairs", MIDDLE),
                "states": ("pairs", WIDTH),
                "words": ("pairs", 4),
                "cells": ("pairs", 4),
            },
            ["scores"],
        ),
    }


def write_graph(graph: Graph, path: Path) -> None:
    lengths = {
        "height": 64,
        "width": 96,
        "steps": 7,
        "past": 4,
        "keys": 11,
        "pairs": 3,
        "patches": 2,
    }
    examples = tuple(
        torch.zeros(
            [lengths[size] if isinstance(size, str) else size for size in shape],
            dtype=torch.int32 if name == "ids" else torch.float32,
        )
        for name, shape in graph.inputs.items()
    )
    varying = {
        name: {axis: size for axis, size in enumerate(shape) if isinstance(size, str)}
        for name, shape in graph.inputs.items()
    }
    with torch.no_grad(), warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            graph.module.eval(),
            examples,
            path,
            input_names=list(graph.inputs),
            output_names=graph.outputs,
            dynamic_axes=varying,
            opset_version=17,
            dynamo=False,
        )
