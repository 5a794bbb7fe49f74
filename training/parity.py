"""Records what an export answers to one table, for the TypeScript runtime to reproduce.

The backbone runs in onnxruntime and all after it in the training code, so the record also pins
how steps, masks, registers and pooled features are built.
"""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from torch import Tensor

from training.batch import collate, padded_size, table_arrays
from training.decoder import REGISTERS
from training.graphs import MEANS_THEN_MAXIMA
from training.model import TableModel
from training.shards import read_shard

MARGIN = 4  # that the runtime adds at the right and the bottom


def rounded(values: Tensor) -> list[object]:
    return list(values.double().round(decimals=3).tolist())


@torch.no_grad()
def record_parity(model: TableModel, folder: Path, shard: Path) -> None:
    merged = [
        t
        for t in read_shard(shard)
        if len(t[0]["labels"]) >= 6 and {"L", "U"} <= set("".join(t[0]["labels"]))
    ]
    sample, pixels = sorted(merged, key=lambda table: table[1].size)[len(merged) // 8]
    height, width = padded_size([np.pad(pixels, (0, 12))], 8, 16)
    batch = collate([table_arrays(sample, pixels, height, width, np.random.default_rng(0))])
    batch = batch._replace(shaken_boxes=batch.cell_boxes)
    ink = (batch.ink * 255).round().byte().numpy()

    options = onnxruntime.SessionOptions()
    # Without this, int8 sums saturate on x86 processors that lack VNNI. They never do in WASM.
    options.add_session_config_entry("session.x64quantprecision", "1")
    backbone = onnxruntime.InferenceSession(folder / "backbone.onnx", options)
    feature_map, rows, cols = map(torch.from_numpy, backbone.run(None, {"ink": ink}))
    outputs = model.after_backbone(batch, feature_map, rows, cols[..., MEANS_THEN_MAXIMA.argsort()])

    steps = int(batch.sees_image.sum())
    logits = outputs.step.logits[0]
    record = {
        "width": width - MARGIN,
        "height": height - MARGIN,
        "deflatedInk": base64.b64encode(
            zlib.compress(ink[0, 0, :-MARGIN, :-MARGIN].tobytes())
        ).decode(),
        "xs": rounded(batch.col_intervals[0, 1::2].mean(1)),
        "ys": rounded(batch.row_intervals[0, 1::2].mean(1)),
        "labels": sample["labels"],
        "rowSeparators": rounded(outputs.rows.separators.flatten()),
        "colSeparators": rounded(outputs.cols.separators.flatten()),
        "logits": rounded(logits[:steps].flatten()),
        "registers": [
            {
                "afterStep": int(batch.mask[0, first, :steps].nonzero().max()),
                "logits": rounded(logits[first : first + REGISTERS].flatten()),
            }
            for first in range(steps, len(logits), REGISTERS)
        ],
        "words": rounded(batch.word_boxes[0]),
        "wordCells": outputs.word_scores[0].argmax(1).tolist(),
    }
    (folder / "parity.json").write_text(json.dumps(record, separators=(",", ":")) + "\n")
