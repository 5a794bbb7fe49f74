"""Quantises an export's convolutions to static int8, calibrated on generated tables."""

import argparse
import shutil
from pathlib import Path

import numpy as np
from onnxruntime import quantization

from training import checkpoint
from training.batch import Array
from training.manifest import read_manifest, write_manifest
from training.parity import record_parity
from training.shards import read_shard

CALIBRATION_TABLES = 256


class Calibration(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, shard: Path) -> None:
        self.images = iter(pixels for _, pixels in read_shard(shard)[:CALIBRATION_TABLES])

    def get_next(self) -> dict[str, Array] | None:
        pixels = next(self.images, None)
        if pixels is None:
            return None
        height, width = pixels.shape
        return {"ink": np.pad(pixels, ((0, -height % 8), (0, -width % 16)))[None, None]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fp32", type=Path, default=Path("runs/fp32"))
    parser.add_argument("--shards", type=Path, default=Path("runs/shards"))
    parser.add_argument("--out", type=Path, default=Path("models"))
    parser.add_argument(
        "--checkpoint", type=Path, default=Path("training/checkpoint.pt"), help="that was exported"
    )
    options = parser.parse_args()
    shard = max(options.shards.glob("*.json"), key=lambda path: int(path.stem))
    shutil.copytree(options.fp32, options.out, dirs_exist_ok=True)
    quantization.quantize_static(
        options.fp32 / "backbone.onnx",
        options.out / "backbone.onnx",
        Calibration(shard),
        op_types_to_quantize=["Conv", "Relu"],
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
        # The mean of each table's range: rare outliers are clipped, and the rest gets finer steps.
        extra_options={"CalibMovingAverage": True},
    )
    write_manifest(options.out, "int8", read_manifest(options.fp32)["training"])
    record_parity(checkpoint.load(options.checkpoint).model.eval(), options.out, shard)


if __name__ == "__main__":
    main()
