import language from "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz";
import createTesseract from "tesseract.js-core/tesseract-core-simd-lstm.js";
import wasm from "tesseract.js-core/tesseract-core-simd-lstm.wasm";
import type { Recogniser } from "../src/text/bundled.ts";
import { tesseractRecogniser } from "../src/text/tesseract.ts";
import { hideHost } from "./host.workerd.ts";

export async function loadTesseract(): Promise<Recogniser> {
  const core = await hideHost(() =>
    createTesseract({
      printErr() {},
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(wasm, imports), wasm),
    }),
  );
  return tesseractRecogniser(core, new Uint8Array(language));
}
