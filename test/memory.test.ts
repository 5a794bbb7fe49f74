// Local workerd does not enforce an isolate's 128 MB, so the benchmark's measurement stands in.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test.each([
  ["decoding a 12 MP phone photo", "photo", 50],
  ["decoding every format at 12 MP, one after another", "raster", 100e6 / 2 ** 20],
  ["extracting from that photo and from 200 × 30 cells", "api", 100],
  ["reading that photo's text", "ocr", 100],
])("%s stays inside an isolate", (_, work, mebibytes) => {
  const output = execFileSync(process.execPath, ["--expose-gc", "scripts/bench/memory.ts", work], {
    env: { ...process.env, OCR_ENGINE: "tesseract" },
    stdio: "pipe",
  });
  const { wasm, js } = JSON.parse(output);
  expect(wasm).toBeGreaterThan(15);
  expect(wasm + js).toBeLessThan(mebibytes);
});
