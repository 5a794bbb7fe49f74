import hashlib
import json
from pathlib import Path
from typing import Any

UNCALIBRATED = {"slope": 1, "offset": 0}


def read_manifest(folder: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((folder / "manifest.json").read_text())
    return manifest


def write_manifest(folder: Path, precision: str, training: dict[str, Any]) -> None:
    """Describes a folder's graphs. The version follows their bytes, and the cache follows it."""
    graphs = {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()
        for path in sorted(folder.glob("*.onnx"))
    }
    digest = hashlib.sha256("".join(graphs.values()).encode()).hexdigest()
    manifest = {
        "version": f"{precision}-{digest[:10]}",
        "training": training,
        "confidence": UNCALIBRATED,
        "sha256": graphs,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
