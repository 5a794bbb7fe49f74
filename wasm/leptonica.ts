import create from "tesseract.js-core/tesseract-core-simd-lstm.js";
import { readPix } from "../src/file/leptonica.ts";
import type { ImageReader } from "../src/file/raster.ts";
import { withMemory } from "./memory.ts";

export async function startLeptonica(wasm: WebAssembly.Module): Promise<ImageReader> {
  const [leptonica, memory] = await withMemory(() =>
    create({
      printErr() {},
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(wasm, imports), wasm),
    }),
  );
  return { memory, read: (bytes, header) => readPix(leptonica, memory, bytes, header) };
}
