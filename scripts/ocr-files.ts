// Chooses the bundled OCR engine and lays out the folder that its Worker is built from.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { parse } from "yaml";
import * as z from "zod/mini";
import type { OcrManifest } from "../src/text/bundled/read.ts";
import { download, type HubModel } from "./hub.ts";

export const ROOT = join(import.meta.dirname, "..");

const PP_OCR: Record<"rec" | "det", HubModel> = {
  rec: {
    repository: "PaddlePaddle/PP-OCRv6_tiny_rec_onnx",
    commit: "2612ab37152ae0a677521bae4e1e3d4fb4cf7c30",
    sha256: {
      "inference.onnx": "9ef676d6ed3c88256a2d92c640c44f25b0c40947e111b14b8be8f594091563e6",
      "inference.yml": "66170210bad538e83fff3c4a3867e547d6bf20b50d64b20347c4b913f3034ea1",
    },
  },
  det: {
    repository: "PaddlePaddle/PP-OCRv6_tiny_det_onnx",
    commit: "2ba1506c0380b8f0b03dd142459aac66d4421f6c",
    sha256: {
      "inference.onnx": "193bab7a04fca699a6c82e6abb5b81bdb28177f0abd4062552b04908dafb19f8",
    },
  },
};

/** Environment variables; docs/ocr.md describes them. */
export type OcrSettings = Record<string, string | undefined>;

export interface OcrFiles {
  manifest: OcrManifest;
  files: Record<string, Uint8Array>;
}

export async function chooseOcr(
  settings: OcrSettings,
  cache = join(ROOT, ".cache"),
  models = PP_OCR,
): Promise<OcrFiles> {
  const {
    OCR_ENGINE: engine,
    OCR_LANGUAGE: language,
    OCR_MODEL_DIR: named,
    HF_ENDPOINT: hub,
  } = settings;
  if (engine && engine !== "tesseract" && engine !== "paddle") {
    throw new Error(`OCR_ENGINE is "${engine}", but must be "paddle" or "tesseract".`);
  }
  if (language && engine === "paddle")
    throw new Error("OCR_LANGUAGE is Tesseract's. For PP-OCR, set OCR_MODEL_DIR.");
  if (engine === "tesseract" || language) return tesseractFiles(language || "eng");
  if (named) return paddleFiles(named);
  const folder = join(cache, "pp-ocr");
  try {
    for (const [part, model] of Object.entries(models))
      await download(hub || "https://huggingface.co", model, join(folder, part));
  } catch (error) {
    if (engine === "paddle") throw error;
    console.warn(
      `PP-OCR could not be fetched, so Tesseract reads instead. ${(error as Error).message}`,
    );
    return tesseractFiles("eng");
  }
  return paddleFiles(folder);
}

function described(about: Omit<OcrManifest, "version">, files: OcrFiles["files"]): OcrFiles {
  const parts = [about, ...Object.values(files).map((bytes) => hash("sha256", bytes))];
  return {
    manifest: { ...about, version: hash("sha256", JSON.stringify(parts)).slice(0, 16) },
    files,
  };
}

function tesseractFiles(language: string): OcrFiles {
  const name = `@tesseract.js-data/${language}`;
  const path = join(ROOT, "node_modules", name, "4.0.0_best_int", `${language}.traineddata.gz`);
  if (!existsSync(path))
    throw new Error(`OCR_LANGUAGE is "${language}". Install it with: npm install ${name}`);
  return described(
    { engine: "tesseract", name: `tesseract-${language}`, characters: [] },
    { language: readFileSync(path) },
  );
}

const recogniserSchema = z.object({
  Global: z.optional(z.object({ model_name: z.optional(z.string()) })),
  PostProcess: z.object({ character_dict: z.array(z.string()) }),
});

function paddleFiles(folder: string): OcrFiles {
  const read = (path: string): Buffer => readFileSync(join(folder, path));
  // The failsafe schema keeps characters such as `1` and `~` as text.
  const { Global, PostProcess } = recogniserSchema.parse(
    parse(read("rec/inference.yml").toString(), { schema: "failsafe" }),
  );
  return described(
    {
      engine: "paddle",
      name: Global?.model_name?.replace(/_rec$/, "") ?? "PP-OCR",
      characters: PostProcess.character_dict,
    },
    { recogniser: read("rec/inference.onnx"), detector: read("det/inference.onnx") },
  );
}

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
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of contents) {
    const path = join(folder, name);
    // Writing the same bytes again would restart a running server.
    if (!existsSync(path) || !readFileSync(path).equals(bytes)) writeFileSync(path, bytes);
  }
  return join(folder, "wrangler.toml");
}
