// The OCR Worker or endpoint, in the shape that the pipeline takes.
import { Problem } from "../problem.ts";
import { outsideReader } from "../text/providers/settings.ts";
import { type Reader, wordsSchema } from "../text/word.ts";
import { within } from "./deadline.ts";
import type { Bindings, OcrService, Settings } from "./env.ts";

/** The bundled reader works on this request's CPU time, so it may take all of that. */
const BUNDLED_TIMEOUT_MS = 120_000;

/** A cache hit needs the engine's version and nothing else of it. Deploying starts new isolates. */
const identities = new WeakMap<OcrService, Pick<Reader, "name" | "version">>();

export async function readerFor({ OCR }: Bindings, settings: Settings): Promise<Reader> {
  const outside = outsideReader(settings);
  if (outside) return outside;
  const timeoutMs = settings.OCR_TIMEOUT_MS ?? BUNDLED_TIMEOUT_MS;
  const { name, version } =
    identities.get(OCR) ?? (await ask(timeoutMs, async () => OCR.identify()));
  identities.set(OCR, { name, version });
  return {
    name,
    version,
    async read(bitmap, pending) {
      const regions = await pending;
      return ask(timeoutMs, async () => wordsSchema.parse(await OCR.read(bitmap, regions)));
    },
  };
}

function ask<T>(timeoutMs: number, call: () => Promise<T>): Promise<T> {
  const cure = "Try again, or send ocr=off or your own words.";
  return within(
    timeoutMs,
    call().catch((cause: unknown) => {
      throw new Problem("ocr_failed", `The bundled OCR Worker failed. ${cure}`, { cause });
    }),
    () => new Problem("ocr_timeout", `The bundled OCR Worker took over ${timeoutMs} ms. ${cure}`),
  );
}
