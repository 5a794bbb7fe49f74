import * as z from "zod/mini";
import type { Reader } from "../word.ts";
import { PROVIDERS, type ProviderName, remoteReader } from "./remote.ts";

const TIMEOUT_MS = 20_000;

/** The variables that name an outside service; docs/ocr.md describes them. */
export const ocrSettingsSchema = z.object({
  OCR_URL: z.optional(z.url({ protocol: /^https?$/ })),
  OCR_PROVIDER: z.optional(z.enum(Object.keys(PROVIDERS) as ProviderName[])),
  OCR_KEY: z._default(z.string(), ""),
  OCR_TIMEOUT_MS: z.optional(z.coerce.number().check(z.positive())),
});

/** Null where none is set. */
export function outsideReader(settings: z.infer<typeof ocrSettingsSchema>): Reader | null {
  const {
    OCR_URL: url,
    OCR_PROVIDER: provider,
    OCR_KEY: key,
    OCR_TIMEOUT_MS: timeoutMs = TIMEOUT_MS,
  } = settings;
  return url || provider
    ? remoteReader({ provider: provider ?? "native", url, key, timeoutMs })
    : null;
}
