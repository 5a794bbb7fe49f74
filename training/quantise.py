"""Quantises an export's convolutions to static int8, calibrated on generated pictures."""

import argparse
import shutil
from pathlib import Path

import numpy as np
from onnxruntime import quantization

from training import checkpoint
from training.batch import Array
from training.graphs import CONVOLUTIONAL
from training.locator import COARSEST
from training.manifest import read_manifest, write_manifest
from training.model import TableModel
from training.optimise import optimise
from training.parity import record_parity
from training.shards import read_shard

CALIBRATION_PICTURES = 256


class Calibration(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, shard: Path) -> None:
        self.images = iter(pixels for _, pixels in read_shard(shard)[:CALIBRATION_PICTURES])

    def get_next(self) -> dict[str, Array] | None:
        pixels = next(self.images, None)
        if pixels is None:
            return None
        height, width = pixels.shape
        return {
            "ink": np.pad(pixels, ((0, -height % COARSEST), (0, -width % COARSEST)))[None, None]
        }


def last_shard(folder: Path) -> Path:
    return max(folder.glob("*.json"), key=lambda path: int(path.stem))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fp32", type=Path, default=Path("runs/fp32"))
    parser.add_argument("--shards", type=Path, default=Path("runs/shards"))
    parser.add_argument("--out", type=Path, default=Path("models"))
    parser.add_argument(
        "--checkpoints", type=Path, default=Path("training/checkpoints"), help="that were exported"
    )
    options = parser.parse_args()
    shutil.copytree(options.fp32, options.out, dirs_exist_ok=True)
    for graph, shards in CONVOLUTIONAL.items():
        quantization.quantize_static(
            options.fp32 / f"{graph}.onnx",
            options.out / f"{graph}.onnx",
            Calibration(last_shard(options.shards / shards)),
            op_types_to_quantize=["Conv", "Relu"],
            per_channel=True,
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
            # The mean of each picture's range clips rare outliers, and gives the rest finer steps.
            extra_options={"CalibMovingAverage": True},
        )
    model = TableModel().eval()
    checkpoint.load(options.checkpoints / "structure.pt", model)
    record_parity(model, options.out, last_shard(options.shards / "structure"))
    for path in options.out.glob("*.onnx"):
        optimise(path, path.stem in CONVOLUTIONAL)
    write_manifest(options.out, "int8", read_manifest(options.fp32)["training"])


if __name__ == "__main__":
    main()
