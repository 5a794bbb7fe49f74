// Lays out the folder that the OCR Worker is built from.
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { OcrFiles } from "../src/library/ocr-files.ts";
import { ROOT, writeChanged } from "./files.ts";

/** Returns the path of the Worker's Wrangler configuration. */
export function writeOcrWorker({ manifest, files }: OcrFiles): string {
  const folder = join(ROOT, ".cache", "ocr", manifest.version);
  const root = relative(folder, ROOT).replaceAll("\\", "/");
  const names = Object.keys(files);
  const entry = [
    `import { load } from "${root}/wasm/${manifest.engine}.workerd.ts";`,
    `import { ocrWorker } from "${root}/src/workers/ocr.ts";`,
    ...names.map((name) => `import ${name} from "./${name}.bin";`),
    `const files = { ${names.map((name) => `${name}: new Uint8Array(${name})`).join(", ")} };`,
    `export default ocrWorker(load, ${JSON.stringify(manifest)}, files);`,
  ];
  const contents: [string, Uint8Array][] = [
    ...names.map((name): [string, Uint8Array] => [`${name}.bin`, files[name]]),
    ["worker.js", Buffer.from(entry.join("\n"))],
    ["wrangler.toml", readFileSync(join(ROOT, "wrangler.ocr.toml"))],
  ];
  for (const [name, bytes] of contents) writeChanged(join(folder, name), bytes);
  return join(folder, "wrangler.toml");
}
