import createTesseract from "tesseract.js-core/tesseract-core-simd-lstm.js";
import wasm from "tesseract.js-core/tesseract-core-simd-lstm.wasm";
import type { EngineLoader } from "../src/text/bundled/read.ts";
import { tesseractEngine } from "../src/text/bundled/tesseract.ts";

const TELLTALES = ["process", "WorkerGlobalScope"];

/**
 * Emscripten takes workerd for Node or for a web worker by these globals, and then reaches for
 * their file systems. It looks before its first `await`, so they are hidden only for that long.
 */
function hideHost<T>(start: () => T): T {
  const saved = Object.fromEntries(TELLTALES.map((name) => [name, Reflect.get(globalThis, name)]));
  for (const name of TELLTALES) Reflect.set(globalThis, name, undefined);
  try {
    return start();
  } finally {
    Object.assign(globalThis, saved);
  }
}

export const load: EngineLoader = async (_, files) => {
  const core = await hideHost(() =>
    createTesseract({
      printErr() {},
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(wasm, imports), wasm),
    }),
  );
  return tesseractEngine(core, files.language);
};
