"""Optimises a graph ahead of time, so that a new isolate need not."""

from pathlib import Path

import onnx
import onnxruntime
from onnx import GraphProto, NodeProto, helper, numpy_helper


def scale_of(graph: GraphProto, node: NodeProto) -> list[object]:
    constants = {tensor.name: tensor for tensor in graph.initializer}
    return [numpy_helper.to_array(constants[name]).tolist() for name in node.input[1:]]


def dequantise_once(graph: GraphProto) -> None:
    """onnxruntime dequantises a tensor again for each of its readers, and for each transpose."""
    kept: list[NodeProto] = []
    makers: dict[str, NodeProto] = {}
    same: dict[str, str] = {}
    dequantised: dict[str, str] = {}
    outputs = {output.name for output in graph.output}
    for node in graph.node:
        node.input[:] = [same.get(name, name) for name in node.input]
        source, result = node.input[0], node.output[0]
        maker = makers.get(source)
        undoes = (
            node.op_type == "QuantizeLinear"
            and maker is not None
            and maker.op_type == "DequantizeLinear"
        )
        if undoes and maker and scale_of(graph, maker) == scale_of(graph, node):
            same[result] = maker.input[0]
        elif node.op_type == "DequantizeLinear" and source in dequantised and result not in outputs:
            same[result] = dequantised[source]
        else:
            if node.op_type == "DequantizeLinear":
                dequantised[source] = result
            makers[result] = node
            kept.append(node)
    graph.ClearField("node")
    graph.node.extend(kept)


def take_maxima_of_bytes(graph: GraphProto) -> None:
    """The same values, from a quarter of the memory."""
    makers = {node.output[0]: node for node in graph.node}
    for index, node in reversed(list(enumerate(graph.node))):
        maker = makers.get(node.input[0])
        if node.op_type == "ReduceMax" and maker and maker.op_type == "DequantizeLinear":
            result = node.output[0]
            node.input[0], node.output[0] = maker.input[0], f"{result}_bytes"
            scaled = helper.make_node(maker.op_type, [*node.output, *maker.input[1:]], [result])
            graph.node.insert(index + 1, scaled)


def drop_unread(graph: GraphProto) -> None:
    read = {name for node in graph.node for name in node.input} | {out.name for out in graph.output}
    for node in [node for node in graph.node if read.isdisjoint(node.output)]:
        graph.node.remove(node)


def optimise(path: Path, quantised: bool) -> None:
    options = onnxruntime.SessionOptions()
    levels = onnxruntime.GraphOptimizationLevel
    # The last level puts int8 channels last. To fp32 it does what suits only this processor.
    options.graph_optimization_level = (
        levels.ORT_ENABLE_ALL if quantised else levels.ORT_ENABLE_EXTENDED
    )
    options.optimized_model_filepath = str(path)
    options.log_severity_level = 3
    onnxruntime.InferenceSession(path.read_bytes(), options)
    model = onnx.load(path)
    dequantise_once(model.graph)
    take_maxima_of_bytes(model.graph)
    drop_unread(model.graph)
    onnx.save(model, path)
