"""Answers each line of standard input, a task and an image's path, with a line of JSON.

The task `html` gives RapidTable's HTML, and `words` what RapidOCR alone finds.
"""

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
    task, path = line.rstrip("\n").split(" ", 1)
    # Given a path, both would take the indexes of a palette PNG for its greys.
    image = cv2.imread(path)
    found = reader(image)
    words = (
        list(zip(found.boxes.tolist(), found.txts, found.scores, strict=True)) if found.txts else []
    )
    if task == "words":
        print(json.dumps(" ".join(text for _, text, _ in words)), flush=True)
    else:
        print(json.dumps(tables(image, words)[0] if words else ""), flush=True)
