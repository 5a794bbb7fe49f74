import "../../wasm/onnxruntime.workerd.ts";
import axes from "../../models/axes.onnx";
import backbone from "../../models/backbone.onnx";
import compass from "../../models/compass.onnx";
import decoder from "../../models/decoder.onnx";
import locator from "../../models/locator.onnx";
import manifest from "../../models/manifest.json";
import pointer from "../../models/pointer.onnx";
import { createApp } from "../api/app.ts";
import { once } from "../once.ts";
import { loadNetwork } from "../structure/network.ts";

const graphs = { locator, compass, backbone, axes, decoder, pointer };

export default createApp({
  version: manifest.version,
  load: once(() => loadNetwork(manifest, (name) => new Uint8Array(graphs[name]))),
});
