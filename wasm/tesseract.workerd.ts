import createTesseract from "tesseract.js-core/tesseract-core-simd-lstm.js";
import wasm from "tesseract.js-core/tesseract-core-simd-lstm.wasm";
import type { EngineLoader } from "../src/text/bundled/read.ts";
import { tesseractEngine } from "../src/text/bundled/tesseract.ts";
import { hideHost } from "./host.workerd.ts";

export const load: EngineLoader = async (_, files) => {
  const core = await hideHost(() =>
    createTesseract({
      printErr() {},
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(wasm, imports), wasm),
    }),
  );
  return tesseractEngine(core, files.language);
};
