// Gets PP-OCR's recogniser ready for the OCR Worker to bundle.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import * as z from "zod/mini";
import type { PaddleManifest } from "../src/text/paddle.ts";

export interface HubModel {
  repository: string;
  /** Commits or branches to try in turn; mirrors often hold only the main branch. */
  revisions: string[];
  sha256: Record<string, string>;
}

const RECOGNISER: HubModel = {
  repository: "PaddlePaddle/PP-OCRv6_tiny_rec_onnx",
  revisions: ["2612ab37152ae0a677521bae4e1e3d4fb4cf7c30", "main"],
  sha256: {
    "inference.onnx": "9ef676d6ed3c88256a2d92c640c44f25b0c40947e111b14b8be8f594091563e6",
    "inference.yml": "66170210bad538e83fff3c4a3867e547d6bf20b50d64b20347c4b913f3034ea1",
  },
};

const CACHE = fileURLToPath(new URL("../.cache", import.meta.url));
const CONNECT_MS = 8000;
const DOWNLOAD_MS = 180_000;

const settingsSchema = z.object({
  Global: z.optional(z.object({ model_name: z.optional(z.string()) })),
  PostProcess: z.object({ character_dict: z.array(z.string()) }),
});

/**
 * The folder that holds the prepared weights, or null if Tesseract is to read instead.
 * `settings` are environment variables; docs/configuration.md lists them.
 */
export async function preparePaddle(
  settings: Record<string, string | undefined>,
  cache = CACHE,
  model = RECOGNISER,
): Promise<string | null> {
  const { OCR_ENGINE: engine, OCR_MODEL_DIR: named, HF_ENDPOINT: hub } = settings;
  if (engine && engine !== "tesseract" && engine !== "paddle") {
    throw new Error(`OCR_ENGINE is "${engine}", but must be "paddle" or "tesseract".`);
  }
  if (engine === "tesseract") return null;
  const source = named || join(cache, "hub", model.repository);
  try {
    if (!named) await download(hub || "https://huggingface.co", model, source);
  } catch (error) {
    if (engine === "paddle") throw error;
    console.warn(
      `PP-OCR is not to be had, so Tesseract reads instead. ${(error as Error).message}`,
    );
    return null;
  }
  const weights = readFileSync(join(source, "inference.onnx"));
  // The failsafe schema keeps characters such as `1` and `~` as text.
  const yaml = readFileSync(join(source, "inference.yml"), "utf8");
  const { Global, PostProcess } = settingsSchema.parse(parse(yaml, { schema: "failsafe" }));
  const manifest: PaddleManifest = {
    name: Global?.model_name ?? "PP-OCR",
    sha256: hash("sha256", hash("sha256", weights) + yaml),
    characters: PostProcess.character_dict,
  };
  const prepared = join(cache, "ocr");
  mkdirSync(prepared, { recursive: true });
  writeFileSync(join(prepared, "recogniser.onnx"), weights);
  writeFileSync(join(prepared, "manifest.json"), JSON.stringify(manifest));
  return prepared;
}

async function download(
  hub: string,
  { repository, revisions, sha256 }: HubModel,
  folder: string,
): Promise<void> {
  for (const [name, checksum] of Object.entries(sha256)) {
    const path = join(folder, name);
    if (existsSync(path) && hash("sha256", readFileSync(path)) === checksum) continue;
    const bytes = await fetchFirst(
      revisions.map((revision) => `${hub}/${repository}/resolve/${revision}/${name}`),
    );
    if (hash("sha256", bytes) !== checksum)
      throw new Error(`${repository}/${name} does not have its pinned checksum.`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, bytes);
  }
}

async function fetchFirst([url, ...others]: string[]): Promise<Uint8Array> {
  const unanswered = new AbortController();
  const timer = setTimeout(() => unanswered.abort(), CONNECT_MS);
  const signal = AbortSignal.any([unanswered.signal, AbortSignal.timeout(DOWNLOAD_MS)]);
  const reply = await fetch(url, { signal })
    .catch((cause: unknown) => Promise.reject(new Error(`${url} could not be reached.`, { cause })))
    .finally(() => clearTimeout(timer));
  if (reply.ok) return reply.bytes();
  if (others.length > 0) return fetchFirst(others);
  throw new Error(`${url} answered ${reply.status}.`);
}
