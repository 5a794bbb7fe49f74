// The OCR Worker or endpoint, in the shape that the pipeline takes.
import { Problem } from "../problem.ts";
import { remoteReader } from "../text/providers/remote.ts";
import type { Reader } from "../text/word.ts";
import type { Bindings, Settings } from "./env.ts";

export async function readerFor({ OCR }: Bindings, settings: Settings): Promise<Reader> {
  if (settings.OCR_URL || settings.OCR_PROVIDER) {
    return remoteReader({
      provider: settings.OCR_PROVIDER ?? "native",
      url: settings.OCR_URL,
      key: settings.OCR_KEY,
      timeoutMs: settings.OCR_TIMEOUT_MS,
    });
  }
  const { name, version } = await orOcrFailure(() => OCR.identify());
  return {
    name,
    version,
    read: (bitmap, regions) => orOcrFailure(async () => OCR.read(bitmap, await regions)),
  };
}

async function orOcrFailure<T>(call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (cause) {
    throw new Problem(
      "ocr_failed",
      "The bundled OCR Worker failed. Try again, or send ocr=off or your own words.",
      { cause },
    );
  }
}
