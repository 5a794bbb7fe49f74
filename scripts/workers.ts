import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { join } from "node:path";
import { chooseOcr, type OcrSettings } from "../src/library/ocr-files.ts";
import { buildPage } from "./build-page.ts";
import { ROOT } from "./files.ts";
import { writeOcrWorker } from "./ocr-worker.ts";

/** Keeps Wrangler from calling home, so that everything but a real deployment works offline. */
export const WRANGLER_ENV = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

export interface WorkerConfigs {
  /** The API's comes first. */
  paths: string[];
  engine: string;
}

/** Builds the web page, and fetches the OCR weights if they are missing. */
export async function workerConfigs(settings: OcrSettings): Promise<WorkerConfigs> {
  const [ocr] = await Promise.all([chooseOcr(settings), buildPage()]);
  return {
    paths: ["wrangler.toml", "wrangler.raster.toml", writeOcrWorker(ocr)],
    engine: ocr.manifest.name,
  };
}

/** Starts Wrangler, which ends when this process is told to. */
export function wrangler(args: string[], options: SpawnOptions = {}): ChildProcess {
  const script = join(ROOT, "node_modules/wrangler/bin/wrangler.js");
  const env = { ...process.env, ...WRANGLER_ENV };
  const child = spawn(process.execPath, [script, ...args], {
    cwd: ROOT,
    env,
    stdio: "inherit",
    ...options,
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => child.kill());
  return child;
}
