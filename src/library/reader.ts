import { nodeReader } from "../../wasm/node.ts";
import { once } from "../once.ts";
import type { Reader } from "../text/word.ts";
import { chooseOcr } from "./ocr-files.ts";

const HUB_PAUSE_MS = 60 * 60 * 1000;

const load = once(async () => nodeReader(await chooseOcr(process.env, { pauseMs: HUB_PAUSE_MS })));

/** Fetches and loads its engine at the first read, which a PDF with its own text never makes. */
export const bundledReader: Reader = {
  name: "bundled",
  version: "",
  async read(bitmap, regions) {
    const { name, version, read } = await load();
    Object.assign(bundledReader, { name, version });
    return read(bitmap, regions);
  },
};
