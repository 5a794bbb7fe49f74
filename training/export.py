"""Writes a checkpoint as fp32 ONNX graphs and their manifest."""

import argparse
from pathlib import Path

import onnx
from onnx import TensorProto, helper

from training import checkpoint
from training.graphs import graphs_of, write_graph
from training.manifest import write_manifest


def take_bytes(path: Path) -> None:
    """Makes the backbone read its image as bytes, which int8 convolutions can use as they are."""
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
    parser.add_argument("--checkpoint", type=Path, default=Path("training/checkpoint.pt"))
    parser.add_argument("--out", type=Path, default=Path("runs/fp32"))
    options = parser.parse_args()
    trained = checkpoint.load(options.checkpoint)
    options.out.mkdir(parents=True, exist_ok=True)
    for name, graph in graphs_of(trained.model.eval()).items():
        write_graph(graph, options.out / f"{name}.onnx")
    take_bytes(options.out / "backbone.onnx")
    write_manifest(
        options.out, "fp32", {"tables": trained.tables, "minutes": round(trained.minutes)}
    )


if __name__ == "__main__":
    main()
