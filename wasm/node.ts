// The pipeline's libraries and models, loaded from disk in Node.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { env } from "onnxruntime-web/wasm";
import createTesseract from "tesseract.js-core/tesseract-core-simd-lstm.js";
import type { Runtime } from "../src/extract.ts";
import { loadMagick } from "../src/image/magick.ts";
import { withPhoton } from "../src/image/photon.ts";
import { once } from "../src/once.ts";
import { loadNetwork } from "../src/structure/network.ts";
import { type Recogniser, readCells } from "../src/text/bundled.ts";
import { type PaddleManifest, paddleRecogniser } from "../src/text/paddle.ts";
import { TESSERACT, tesseractRecogniser } from "../src/text/tesseract.ts";
import type { Reader } from "../src/text/word.ts";

const packaged = (path: string): Buffer<ArrayBuffer> =>
  readFileSync(new URL(import.meta.resolve(path)));
const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, "utf8"));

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
      loadNetwork(readJson(join(models, "manifest.json")), (graph) =>
        readFileSync(join(models, `${graph}.onnx`)),
      ),
    ),
  };
}

function readerOf(name: string, version: string, recogniser: Recogniser): Reader {
  return { name, version, read: (bitmap, cells) => readCells(recogniser, bitmap, cells) };
}

/** The bundled reader: PP-OCR from a folder that scripts/ocr-weights.ts prepared, or else Tesseract. */
export async function nodeReader(paddleFolder: string | null): Promise<Reader> {
  if (paddleFolder === null) {
    const language = packaged("@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz");
    return readerOf(
      TESSERACT,
      TESSERACT,
      tesseractRecogniser(await createTesseract({ printErr() {} }), language),
    );
  }
  const manifest = readJson<PaddleManifest>(join(paddleFolder, "manifest.json"));
  const recogniser = await paddleRecogniser(
    readFileSync(join(paddleFolder, "recogniser.onnx")),
    manifest,
  );
  return readerOf(manifest.name, manifest.sha256, recogniser);
}
