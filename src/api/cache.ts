import { sha256 } from "hono/utils/crypto";
import { version as release } from "../../package.json";
import type { Job } from "../extract.ts";
import { type Extraction, extractionSchema } from "../table.ts";

/** A miss goes to KV's central store, and past this the work is quicker than the wait. */
const READ_DEADLINE_MS = 250;

/** Covers all that changes a result. The format does not, so one entry serves every format. */
export async function cacheKey(
  { file, text, ...options }: Job,
  model: string,
  caller: string,
): Promise<string> {
  const source = text === null || Array.isArray(text) ? text : text.version;
  return `tables:${await sha256(JSON.stringify([release, model, caller, options, source, await sha256(file)]))}`;
}

/** A cache that fails, stalls or holds something else is only a miss. */
export async function readCache(store: KVNamespace, key: string): Promise<Extraction | null> {
  let timer: ReturnType<typeof setTimeout> | null = null;
  const deadline = new Promise((resolve) => {
    timer = setTimeout(resolve, READ_DEADLINE_MS);
  });
  try {
    return extractionSchema.parse(await Promise.race([store.get(key, "json"), deadline]));
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export async function writeCache(
  store: KVNamespace,
  key: string,
  extraction: Extraction,
  seconds: number,
): Promise<void> {
  try {
    await store.put(key, JSON.stringify(extraction), { expirationTtl: seconds });
  } catch (error) {
    console.warn({ event: "cache write failed", error: String(error) });
  }
}
