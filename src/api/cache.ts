import { sha256 } from "hono/utils/crypto";
import { version as release } from "../../package.json";
import type { Job } from "../extract.ts";
import { type Extraction, extractionSchema } from "../table.ts";
import { within } from "./deadline.ts";
import { warn } from "./log.ts";

/** A miss goes to KV's central store, and past this the work is quicker than the wait. */
const READ_DEADLINE_MS = 250;

/** One result's place in KV. A cache that fails, stalls or holds something else is only a miss. */
export interface Entry {
  read(): Promise<Extraction | null>;
  write(extraction: Extraction, seconds: number): Promise<void>;
}

/** Covers all that changes a result. The format does not, so one entry serves every format. */
export async function cacheKey(
  { file, text, ...options }: Job,
  model: string,
  caller: string,
): Promise<string> {
  const source = text === null || Array.isArray(text) ? text : text.version;
  return `tables:${await sha256(JSON.stringify([release, model, caller, options, source, await sha256(file)]))}`;
}

export function cacheEntry(store: KVNamespace, key: string, requestId: string): Entry {
  return {
    async read() {
      try {
        const late = (): Error => new DOMException("KV is slow", "TimeoutError");
        const stored = await within(READ_DEADLINE_MS, store.get(key, "json"), late);
        return stored === null ? null : extractionSchema.parse(stored);
      } catch (error) {
        warn("cache read failed", requestId, error);
        return null;
      }
    },
    async write(extraction, seconds) {
      try {
        await store.put(key, JSON.stringify(extraction), { expirationTtl: seconds });
      } catch (error) {
        warn("cache write failed", requestId, error);
      }
    },
  };
}
