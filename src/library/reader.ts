import { nodeReader } from "../../wasm/node.ts";
import { once } from "../once.ts";
import { ocrSettingsSchema, outsideReader } from "../text/providers/settings.ts";
import type { Reader } from "../text/word.ts";
import { settingsFrom } from "../validate.ts";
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

export function readerFromEnvironment(): Reader {
  return outsideReader(settingsFrom(ocrSettingsSchema, process.env)) ?? bundled;
}
