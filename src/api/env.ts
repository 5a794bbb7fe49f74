import * as z from "zod/mini";
import type { RasterService } from "../file/service.ts";
import type { Bitmap } from "../image/bitmap.ts";
import { ocrSettingsSchema } from "../text/providers/settings.ts";
import type { Reader, Regions, Word } from "../text/word.ts";
import { settingsFrom } from "../validate.ts";

export interface OcrService {
  identify(): Promise<Pick<Reader, "name" | "version">>;
  read(bitmap: Bitmap, regions: Regions): Promise<Word[]>;
}

export interface Bindings {
  CACHE: KVNamespace;
  RASTER: RasterService;
  OCR: OcrService;
  /** Needed for callers without a key. */
  RATE_LIMIT?: RateLimit;
}

/** KV's shortest lifetime. */
const MIN_TTL_SECONDS = 60;

const list = z.pipe(
  z._default(z.union([z.string(), z.array(z.string())]), ""),
  z.transform((given): string[] => String(given).match(/[^\s,]+/g) ?? []),
);

const httpUrl = z.url({ protocol: /^https?$/ });

/** As a browser sends it. A path or a wildcard would promise a rule that is not kept. */
const origin = z.pipe(
  z
    .string()
    .check(
      z.regex(
        /^(\*|https?:\/\/[^/*?#@]+\/?)$/i,
        "expected * or an origin such as https://example.com",
      ),
    ),
  z.transform((given) => URL.parse(given)?.origin ?? given),
);

/** Variables and secrets; docs/configuration.md describes them. */
const settingsSchema = z.object({
  API_KEYS: list,
  ALLOWED_ORIGINS: z.pipe(list, z.array(origin)),
  OPEN_ACCESS: z._default(z.union([z.boolean(), z.stringbool()]), false),
  TURNSTILE_SECRET: z._default(z.string(), ""),
  TURNSTILE_URL: z._default(httpUrl, "https://challenges.cloudflare.com/turnstile/v0/siteverify"),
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
  ...ocrSettingsSchema.shape,
});

export type Settings = z.infer<typeof settingsSchema>;

const checked = new WeakMap<Bindings, Settings>();

/** An isolate's requests share one `env`, so it is checked once. */
export function settingsOf(env: Bindings): Settings {
  let settings = checked.get(env);
  if (!settings) {
    settings = settingsFrom(settingsSchema, env);
    checked.set(env, settings);
  }
  return settings;
}

export interface AppEnv {
  Bindings: Bindings;
  /** An app that mounts this one shares its variables, hence the prefix. */
  Variables: { edgetabRequestId: string };
}
