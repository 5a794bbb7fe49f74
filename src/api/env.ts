import * as z from "zod/mini";
import type { RasterService } from "../file/service.ts";
import type { Bitmap } from "../image/bitmap.ts";
import { PROVIDERS, type ProviderName } from "../text/providers/remote.ts";
import type { Reader, Regions, Word } from "../text/word.ts";
import { validate } from "../validate.ts";

export interface OcrService {
  identify(): Promise<Pick<Reader, "name" | "version">>;
  read(bitmap: Bitmap, regions: Regions): Promise<Word[]>;
}

export interface Bindings {
  CACHE: KVNamespace;
  RASTER: RasterService;
  OCR: OcrService;
}

/** KV's shortest lifetime. */
const MIN_TTL_SECONDS = 60;

/** Variables and secrets; docs/configuration.md describes them. */
const settingsSchema = z.object({
  API_KEYS: z._default(z.string(), ""),
  OPEN_ACCESS: z._default(z.union([z.boolean(), z.stringbool()]), false),
  CACHE_TTL_SECONDS: z._default(
    z.coerce
      .number()
      .check(
        z.refine(
          (seconds) => seconds === 0 || (Number.isInteger(seconds) && seconds >= MIN_TTL_SECONDS),
          `expected 0, or whole seconds from ${MIN_TTL_SECONDS} up`,
        ),
      ),
    24 * 60 * 60,
  ),
  OCR_URL: z.optional(z.url({ protocol: /^https?$/ })),
  OCR_PROVIDER: z.optional(z.enum(Object.keys(PROVIDERS) as ProviderName[])),
  OCR_KEY: z._default(z.string(), ""),
  OCR_TIMEOUT_MS: z._default(z.coerce.number().check(z.positive()), 20_000),
});

export type Settings = z.infer<typeof settingsSchema>;

export function settingsOf(env: Bindings): Settings {
  const given = Object.entries(env).filter(([, value]) => value !== "");
  return validate(settingsSchema, Object.fromEntries(given), "not_configured", "env");
}

export interface AppEnv {
  Bindings: Bindings;
  Variables: {
    requestId: string;
    settings: Settings;
    /** The caller's key, or "" where access is open. */
    caller: string;
  };
}
