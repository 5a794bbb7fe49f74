import type { OcrService } from "../api/env.ts";
import type { Bitmap, Box } from "../image/bitmap.ts";
import { once } from "../once.ts";
import { type Recogniser, readCells } from "../text/bundled.ts";
import type { Word } from "../text/word.ts";
import { PrivateWorker } from "./private.ts";

/** The OCR Worker around one engine. Each has its own entry, so that only one is bundled. */
export function ocrWorker(
  name: string,
  version: string,
  load: () => Promise<Recogniser>,
): typeof PrivateWorker {
  const recogniser = once(load);
  return class extends PrivateWorker implements OcrService {
    async identify(): ReturnType<OcrService["identify"]> {
      return { name, version };
    }

    async read(bitmap: Bitmap, cells: Box[]): Promise<Word[]> {
      return readCells(await recogniser(), bitmap, cells);
    }
  };
}
