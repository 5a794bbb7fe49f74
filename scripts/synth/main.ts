// Writes training shards: `<seed>.bin` holds the pixels of each table in turn, `<seed>.json` its truth.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { parseArgs } from "node:util";
import { GlobalFonts } from "@napi-rs/canvas";
import { loadCorpus } from "./corpus.ts";
import { drawTable } from "./draw.ts";
import { REQUIRED_FONTS } from "./fonts.ts";
import { Random } from "./random.ts";
import { isCrushed, type Sample, toSample } from "./sample.ts";

/** Larger inputs cost more than they teach. */
const MAX_PIXELS = 300_000;

const { values } = parseArgs({
  options: {
    content: { type: "string" },
    out: { type: "string", default: "runs/shards" },
    seed: { type: "string", default: "1" },
    shards: { type: "string", default: "1" },
    tables: { type: "string", default: "4000" },
  },
});

const missing = REQUIRED_FONTS.filter((font) => !GlobalFonts.has(font));
if (missing.length > 0)
  console.warn(`Missing typefaces (see docs/training.md): ${missing.join(", ")}`);
const corpus = values.content ? loadCorpus(values.content) : null;
mkdirSync(values.out, { recursive: true });

for (let seed = Number(values.seed); seed < Number(values.seed) + Number(values.shards); seed++) {
  const random = new Random(seed);
  const samples: Sample[] = [];
  const pixels: Uint8Array[] = [];
  while (samples.length < Number(values.tables)) {
    const { sample, ink } = toSample(random, drawTable(random, corpus));
    // Canvases are freed only between turns of the event loop.
    await setImmediate();
    if (ink.pixels.length > MAX_PIXELS || ink.width > 1100 || isCrushed(sample)) continue;
    samples.push(sample);
    pixels.push(ink.pixels);
  }
  const path = join(values.out, String(seed));
  writeFileSync(`${path}.bin`, Buffer.concat(pixels));
  // A running trainer picks up a shard as soon as its index appears.
  writeFileSync(`${path}.part`, JSON.stringify(samples));
  renameSync(`${path}.part`, `${path}.json`);
  console.log(`${path}.json`);
}
