import "../../wasm/onnxruntime.workerd.ts";
import manifest from "../../.cache/ocr/manifest.json";
import weights from "../../.cache/ocr/recogniser.onnx";
import { paddleRecogniser } from "../text/paddle.ts";
import { ocrWorker } from "./ocr.ts";

export default ocrWorker(manifest.name, manifest.sha256, () =>
  paddleRecogniser(new Uint8Array(weights), manifest),
);
