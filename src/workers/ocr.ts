import type { OcrService } from "../api/env.ts";
import { retireOnTrap, startOrRetire } from "../api/recovery.ts";
import type { Bitmap } from "../image/bitmap.ts";
import { once } from "../once.ts";
import { type EngineLoader, type OcrManifest, readRegions } from "../text/bundled/read.ts";
import type { Regions, Word } from "../text/word.ts";
import { PrivateWorker } from "./private.ts";

/** The OCR Worker. scripts/ocr-worker.ts writes its entry, which imports one engine and its files. */
export function ocrWorker(
  load: EngineLoader,
  manifest: OcrManifest,
  files: Record<string, Uint8Array>,
): typeof PrivateWorker {
  const engine = once(() => load(manifest, files));
  return class extends PrivateWorker implements OcrService {
    async identify(): ReturnType<OcrService["identify"]> {
      return { name: manifest.name, version: manifest.version };
    }

    async read(bitmap: Bitmap, regions: Regions): Promise<Word[]> {
      return retireOnTrap(this.ctx, async () =>
        readRegions(await startOrRetire(this.ctx, engine), bitmap, regions),
      );
    }
  };
}
