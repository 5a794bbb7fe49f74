// Writes training shards: `<seed>.bin` holds the pixels of each picture in turn, `<seed>.json` its truth.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { parseArgs } from "node:util";
import { GlobalFonts } from "@napi-rs/canvas";
import type { Bitmap } from "../../src/image/bitmap.ts";
import { loadCorpus } from "./corpus.ts";
import { drawTable } from "./draw.ts";
import { REQUIRED_FONTS } from "./fonts.ts";
import { loadRealScenes } from "./pages/real.ts";
import { drawScene, type SceneSample } from "./pages/scenes.ts";
import { Random } from "./random.ts";
import { isCrushed, type Sample, toSample } from "./sample.ts";

/** Larger inputs cost more than they teach. */
const MAX_PIXELS = { structure: 300_000, locator: 600_000 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    content: { type: "string" },
    real: { type: "string", multiple: true, default: [] },
    out: { type: "string", default: "runs/shards" },
    seed: { type: "string", default: "1" },
    shards: { type: "string", default: "1" },
    pictures: { type: "string", default: "4000" },
  },
});

const [network] = positionals;
if (!(network in MAX_PIXELS)) throw new Error("Name the network first: structure or locator.");
const folder = join(values.out, network);
const missing = REQUIRED_FONTS.filter((font) => !GlobalFonts.has(font));
if (missing.length > 0)
  console.warn(`Missing typefaces (see docs/training.md): ${missing.join(", ")}`);
const corpus = values.content ? loadCorpus(values.content) : null;
const real = await loadRealScenes(values.real);
mkdirSync(folder, { recursive: true });

function draw(random: Random): { sample: Sample | SceneSample; ink: Bitmap } | null {
  if (network === "locator") {
    const scene = drawScene(random, corpus, real);
    return scene.ink.pixels.length > MAX_PIXELS.locator ? null : scene;
  }
  const { sample, ink } = toSample(random, drawTable(random, corpus));
  const useless = ink.pixels.length > MAX_PIXELS.structure || ink.width > 1100 || isCrushed(sample);
  return useless ? null : { sample, ink };
}

for (let seed = Number(values.seed); seed < Number(values.seed) + Number(values.shards); seed++) {
  const random = new Random(seed);
  const samples: (Sample | SceneSample)[] = [];
  const pixels: Uint8Array[] = [];
  while (samples.length < Number(values.pictures)) {
    const drawn = draw(random);
    // Canvases are freed only between turns of the event loop.
    await setImmediate();
    if (drawn === null) continue;
    samples.push(drawn.sample);
    pixels.push(drawn.ink.pixels);
  }
  const path = join(folder, String(seed));
  writeFileSync(`${path}.bin`, Buffer.concat(pixels));
  // A running trainer picks up a shard as soon as its index appears.
  writeFileSync(`${path}.part`, JSON.stringify(samples));
  renameSync(`${path}.part`, `${path}.json`);
  console.log(`${path}.json`);
}
