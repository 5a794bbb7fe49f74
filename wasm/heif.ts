import createHeif from "libheif-js/libheif-wasm/libheif.js";
import { readHeic } from "../src/file/heic.ts";
import type { ImageReader } from "../src/file/raster.ts";
import { withMemory } from "./memory.ts";

export async function startHeif(wasm: WebAssembly.Module): Promise<ImageReader> {
  const [heif, memory] = await withMemory(() =>
    createHeif({
      print() {},
      printErr() {},
      instantiateWasm: (imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void) =>
        done(new WebAssembly.Instance(wasm, imports)),
    }),
  );
  return { memory, read: (bytes) => readHeic(heif, bytes) };
}
