"""Answers each image path on standard input with a line of RapidTable's HTML, as JSON."""

import json
import sys

import cv2
from rapid_table import RapidTable
from rapidocr import RapidOCR

reader = RapidOCR(
    params={"EngineConfig.onnxruntime.intra_op_num_threads": 1, "Global.log_level": "error"}
)
tables = RapidTable()

for line in sys.stdin:
    # Given a path, both would take the indexes of a palette PNG for its greys.
    image = cv2.imread(line.rstrip("\n"))
    found = reader(image)
    words = (
        list(zip(found.boxes.tolist(), found.txts, found.scores, strict=True)) if found.txts else []
    )
    print(json.dumps(tables(image, words)[0] if words else ""), flush=True)
