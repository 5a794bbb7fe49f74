import * as z from "zod/mini";
import { nodeReader } from "../../wasm/node.ts";
import { once } from "../once.ts";
import { PROVIDERS, type ProviderName, remoteReader } from "../text/providers/remote.ts";
import type { Reader } from "../text/word.ts";
import { validate } from "../validate.ts";
import { chooseOcr } from "./ocr-files.ts";

const HUB_PAUSE_MS = 60 * 60 * 1000;

const load = once(async () => nodeReader(await chooseOcr(process.env, { pauseMs: HUB_PAUSE_MS })));

/** Fetches and loads its engine at the first read, which a PDF with its own text never makes. */
const bundled: Reader = {
  name: "bundled",
  version: "",
  async read(bitmap, regions) {
    const { name, version, read } = await load();
    Object.assign(bundled, { name, version });
    return read(bitmap, regions);
  },
};

const endpointSchema = z.object({
  OCR_URL: z.optional(z.url({ protocol: /^https?$/ })),
  OCR_PROVIDER: z.optional(z.enum(Object.keys(PROVIDERS) as ProviderName[])),
  OCR_KEY: z._default(z.string(), ""),
  OCR_TIMEOUT_MS: z._default(z.coerce.number().check(z.positive()), 20_000),
});

export function readerFromEnvironment(): Reader {
  const given = Object.entries(process.env).filter(([, value]) => value !== "");
  const settings = validate(endpointSchema, Object.fromEntries(given), "not_configured", "env");
  if (!settings.OCR_URL && !settings.OCR_PROVIDER) return bundled;
  return remoteReader({
    provider: settings.OCR_PROVIDER ?? "native",
    url: settings.OCR_URL,
    key: settings.OCR_KEY,
    timeoutMs: settings.OCR_TIMEOUT_MS,
  });
}
