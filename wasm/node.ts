// The pipeline's libraries and models, loaded from disk in Node.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { env } from "onnxruntime-web/wasm";
import type { Runtime } from "../src/extract.ts";
import type { Instance, Library } from "../src/file/instances.ts";
import { type Libraries, rasterFiles } from "../src/file/raster.ts";
import { once } from "../src/once.ts";
import { loadNetwork } from "../src/structure/network.ts";
import { loadPaddle } from "../src/text/bundled/paddle.ts";
import { type EngineLoader, type OcrManifest, readRegions } from "../src/text/bundled/read.ts";
import { tesseractEngine } from "../src/text/bundled/tesseract.ts";
import type { Reader } from "../src/text/word.ts";

const packaged = (path: string): Buffer<ArrayBuffer> =>
  readFileSync(new URL(import.meta.resolve(path)));

env.wasm.numThreads = 1;
Object.defineProperty(env.wasm, "wasmBinary", {
  enumerable: true,
  get: () => packaged("onnxruntime-web/ort-wasm-simd-threaded.wasm"),
});

export const MODELS = fileURLToPath(new URL("../models", import.meta.url));

/** Reads a library's code and compiles its WASM when a file first needs it. */
function library<T extends Instance>(
  path: string,
  starter: () => Promise<(wasm: WebAssembly.Module) => Promise<T>>,
): Library<T> {
  const compiled = once(() => WebAssembly.compile(packaged(path)));
  return async () => (await starter())(await compiled());
}

export const LIBRARIES: Libraries = {
  magick: library(
    "@imagemagick/magick-wasm/magick.wasm",
    async () => (await import("./magick.ts")).startMagick,
  ),
  heif: library(
    "libheif-js/libheif-wasm/libheif.wasm",
    async () => (await import("./heif.ts")).startHeif,
  ),
  leptonica: library(
    "tesseract.js-core/tesseract-core-simd-lstm.wasm",
    async () => (await import("./leptonica.ts")).startLeptonica,
  ),
  pdfium: library(
    "@embedpdf/pdfium/pdfium.wasm",
    async () => (await import("./pdfium.ts")).startPdfium,
  ),
};

export function nodeRuntime(models = MODELS): Runtime {
  const { decode, open } = rasterFiles(LIBRARIES);
  return {
    decode: async (bytes, header) =>
      (await import("../src/file/photon.ts")).withPhoton(decode)(bytes, header),
    open,
    network: once(() =>
      loadNetwork(JSON.parse(readFileSync(join(models, "manifest.json"), "utf8")), (graph) =>
        readFileSync(join(models, `${graph}.onnx`)),
      ),
    ),
  };
}

const ENGINES: Record<OcrManifest["engine"], EngineLoader> = {
  paddle: loadPaddle,
  async tesseract(_, files) {
    const { default: create } = await import("tesseract.js-core/tesseract-core-simd-lstm.js");
    return tesseractEngine(await create({ printErr() {} }), files.language);
  },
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
