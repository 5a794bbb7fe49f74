// Chooses the bundled OCR engine and gathers its files.
import { hash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";
import * as z from "zod/mini";
import type { OcrManifest } from "../text/bundled/read.ts";
import { download, type HubModel, isDownloaded } from "./hub.ts";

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

interface Fetching {
  cache?: string;
  models?: typeof PP_OCR;
  /** How long a hub that failed is left alone, so that short runs do not each wait for it. */
  pauseMs?: number;
}

export async function chooseOcr(
  settings: OcrSettings,
  {
    cache = join(settings.XDG_CACHE_HOME || join(homedir(), ".cache"), "edgetab"),
    models = PP_OCR,
    pauseMs = 0,
  }: Fetching = {},
): Promise<OcrFiles> {
  const { OCR_ENGINE: engine, OCR_LANGUAGE: language, OCR_MODEL_DIR: named } = settings;
  if (engine && engine !== "tesseract" && engine !== "paddle") {
    throw new Error(`OCR_ENGINE is "${engine}", but must be "paddle" or "tesseract".`);
  }
  if (language && engine === "paddle")
    throw new Error("OCR_LANGUAGE is Tesseract's. For PP-OCR, set OCR_MODEL_DIR.");
  if (engine === "tesseract" || language) return tesseractFiles(language || "eng");
  if (named) return paddleFiles(named);
  const folder = join(cache, "pp-ocr");
  const parts = Object.entries(models);
  if (parts.every(([part, model]) => isDownloaded(model, join(folder, part))))
    return paddleFiles(folder);
  const hub = settings.HF_ENDPOINT || "https://huggingface.co";
  const failure = join(cache, `failed-${hash("sha256", hub).slice(0, 16)}`);
  if (!engine && pauseMs > 0 && existsSync(failure)) {
    if (Date.now() - statSync(failure).mtimeMs < pauseMs)
      return fallBack("Set OCR_ENGINE=paddle to try again now.");
  }
  try {
    for (const [part, model] of parts) await download(hub, model, join(folder, part));
  } catch (error) {
    if (engine === "paddle") throw error;
    // A cache that cannot be written only means another try next time.
    await mkdir(cache, { recursive: true })
      .then(() => writeFile(failure, String(error)))
      .catch(() => {});
    return fallBack((error as Error).message);
  }
  return paddleFiles(folder);
}

function fallBack(detail: string): OcrFiles {
  console.warn(`PP-OCR could not be fetched, so Tesseract reads instead. ${detail}`);
  return tesseractFiles("eng");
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
  let path: string;
  try {
    path = createRequire(import.meta.url).resolve(
      `${name}/4.0.0_best_int/${language}.traineddata.gz`,
    );
  } catch {
    throw new Error(`OCR_LANGUAGE is "${language}". Install it with: npm install ${name}`);
  }
  return described(
    { engine: "tesseract", name: `tesseract-${language}`, characters: [] },
    { language: readFileSync(path) },
  );
}

const recogniserSchema = z.object({
  Global: z.optional(z.object({ model_name: z.optional(z.string()) })),
  PostProcess: z.object({ character_dict: z.array(z.string()) }),
});

async function paddleFiles(folder: string): Promise<OcrFiles> {
  const { parse } = await import("yaml");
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
