"""Writes the checkpoints as fp32 ONNX graphs and their manifest."""

import argparse
from pathlib import Path

import onnx
from onnx import TensorProto, helper

from training import checkpoint
from training.compass import Compass
from training.graphs import CONVOLUTIONAL, graphs_of, write_graph
from training.locator import Locator
from training.manifest import write_manifest
from training.model import TableModel


def take_bytes(path: Path) -> None:
    """Makes a graph read its image as bytes, which int8 convolutions can use as they are."""
    model = onnx.load(path)
    graph = model.graph
    graph.input[0].type.tensor_type.elem_type = TensorProto.UINT8
    for node in graph.node:
        node.input[:] = ["scaled_ink" if name == "ink" else name for name in node.input]
    graph.initializer.append(helper.make_tensor("ink_step", TensorProto.FLOAT, [], [1 / 255]))
    graph.initializer.append(helper.make_tensor("ink_zero", TensorProto.UINT8, [], [0]))
    graph.node.insert(
        0, helper.make_node("DequantizeLinear", ["ink", "ink_step", "ink_zero"], ["scaled_ink"])
    )
    onnx.save(model, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoints", type=Path, default=Path("training/checkpoints"))
    parser.add_argument("--out", type=Path, default=Path("runs/fp32"))
    options = parser.parse_args()
    model, locator, compass = TableModel().eval(), Locator().eval(), Compass().eval()
    training = {}
    for name, network in {"structure": model, "locator": locator, "compass": compass}.items():
        pictures, minutes = checkpoint.load(options.checkpoints / f"{name}.pt", network)
        training[name] = {"pictures": pictures, "minutes": round(minutes)}
    options.out.mkdir(parents=True, exist_ok=True)
    for name, graph in graphs_of(model, locator, compass).items():
        write_graph(graph, options.out / f"{name}.onnx")
    for name in CONVOLUTIONAL:
        take_bytes(options.out / f"{name}.onnx")
    write_manifest(options.out, "fp32", training)


if __name__ == "__main__":
    main()
