import { afterAll } from "vitest";
import { startWorkers } from "../../scripts/local.ts";

/** Runs the real Workers in workerd until the calling file's tests end. */
export async function workers(vars) {
  const { harness, url } = await startWorkers({ OCR_ENGINE: "tesseract", ...vars });
  afterAll(() => harness.close());
  const post = (body, query = "", headers = {}) =>
    fetch(new URL(`/v1/tables?${query}`, url), { method: "POST", body, headers, duplex: "half" });
  return { harness, url, post };
}
