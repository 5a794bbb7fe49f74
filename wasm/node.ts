// The pipeline's libraries and models, loaded from disk in Node.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { env } from "onnxruntime-web/wasm";
import createTesseract from "tesseract.js-core/tesseract-core-simd-lstm.js";
import type { Runtime } from "../src/extract.ts";
import { loadMagick } from "../src/file/magick.ts";
import { withPhoton } from "../src/file/photon.ts";
import { once } from "../src/once.ts";
import { loadNetwork } from "../src/structure/network.ts";
import { loadPaddle } from "../src/text/bundled/paddle.ts";
import { type EngineLoader, type OcrManifest, readRegions } from "../src/text/bundled/read.ts";
import { tesseractEngine } from "../src/text/bundled/tesseract.ts";
import type { Reader } from "../src/text/word.ts";

const packaged = (path: string): Buffer<ArrayBuffer> =>
  readFileSync(new URL(import.meta.resolve(path)));

env.wasm.numThreads = 1;
env.wasm.wasmBinary = packaged("onnxruntime-web/ort-wasm-simd-threaded.wasm");

export const MODELS = fileURLToPath(new URL("../models", import.meta.url));

export const magick = once(async () =>
  loadMagick(await WebAssembly.compile(packaged("@imagemagick/magick-wasm/magick.wasm"))),
);

export function nodeRuntime(models = MODELS): Runtime {
  return {
    decode: withPhoton(async (bytes, header) => (await magick())(bytes, header)),
    network: once(() =>
      loadNetwork(JSON.parse(readFileSync(join(models, "manifest.json"), "utf8")), (graph) =>
        readFileSync(join(models, `${graph}.onnx`)),
      ),
    ),
  };
}

const ENGINES: Record<OcrManifest["engine"], EngineLoader> = {
  paddle: loadPaddle,
  tesseract: async (_, files) =>
    tesseractEngine(await createTesseract({ printErr() {} }), files.language),
};

/** The bundled reader, from what src/library/ocr-files.ts chose. */
export async function nodeReader({
  manifest,
  files,
}: {
  manifest: OcrManifest;
  files: Record<string, Uint8Array>;
}): Promise<Reader> {
  const engine = await ENGINES[manifest.engine](manifest, files);
  const { name, version } = manifest;
  return {
    name,
    version,
    read: async (bitmap, regions) => readRegions(engine, bitmap, await regions),
  };
}
