// Prints the peak memory of one Worker's share of the work, as JSON. Local workerd neither enforces
// nor reports the limit, so the same code runs here in a process of its own: `node --expose-gc`.
import sharp from "sharp";
import { type Decoder, pageOf } from "../../src/file/page.ts";
import { probe } from "../../src/file/probe.ts";
import type { Bitmap } from "../../src/image/bitmap.ts";
import { rescale } from "../../src/image/resize.ts";
import { chooseOcr } from "../../src/library/ocr-files.ts";
import { LIMITS } from "../../src/limits.ts";
import { largestTable, phonePhoto, photo, tablePng } from "./inputs.ts";

// Each library makes or exports its memory as it starts, so these traps must be set before any does.
const memories = new Set<WebAssembly.Memory>();
function note<T extends object>(made: T): T {
  const parts = made instanceof WebAssembly.Instance ? Object.values(made.exports) : [made];
  for (const part of parts) if (part instanceof WebAssembly.Memory) memories.add(part);
  return made;
}
for (const name of ["Memory", "Instance"] as const) {
  Reflect.set(
    WebAssembly,
    name,
    new Proxy(WebAssembly[name], { construct: (own, args) => note(Reflect.construct(own, args)) }),
  );
}
const { instantiate } = WebAssembly;
Reflect.set(
  WebAssembly,
  "instantiate",
  async (bytes: BufferSource, imports: WebAssembly.Imports) => {
    const made = await instantiate(bytes, imports);
    note(made.instance);
    return made;
  },
);
const { magick, nodeReader, nodeRuntime } = await import("../../wasm/node.ts");
const { extractTables } = await import("../../src/extract.ts");
const { withPhoton } = await import("../../src/file/photon.ts");

function liveBytes(): number {
  // The second collection frees the buffers that the first one found dead.
  for (let round = 0; round < 2; round++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

let peak = 0;
/** Runs `work` on a file. It calls `sample` wherever much is held. */
async function measure(
  file: Uint8Array,
  work: (sample: () => void) => Promise<unknown>,
): Promise<void> {
  const before = liveBytes() - file.length;
  await work(() => {
    peak = Math.max(peak, liveBytes() - before);
  });
}

async function greyOf(file: Uint8Array): Promise<Bitmap> {
  const { data, info } = await sharp(file)
    .removeAlpha()
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: Uint8Array.from(data) };
}

/** Stands for the raster Worker, whose memory is its own. */
const elsewhere: Decoder = async (file, header) => {
  const whole = await greyOf(file);
  const bitmap = rescale(whole, Math.min(1, Math.sqrt(LIMITS.workingPixels / whole.pixels.length)));
  return pageOf(header, () => bitmap);
};

async function decodeAll(files: Uint8Array[]): Promise<void> {
  const decode = await magick();
  for (const file of files) {
    await measure(file, async (sample) => {
      const page = await decode(file, probe(file));
      sample();
      return page;
    });
  }
}

const WORKERS: Record<string, () => Promise<void>> = {
  async api() {
    const runtime = { ...nodeRuntime(), decode: withPhoton(elsewhere) };
    const { decoder } = (await runtime.network()).sessions;
    const { run } = decoder;
    for (const file of [await tablePng(36, 16), await largestTable(), await phonePhoto()]) {
      await measure(file, (sample) => {
        Reflect.set(decoder, "run", (...args: unknown[]) => {
          sample();
          return Reflect.apply(run, decoder, args);
        });
        return extractTables({ file, engine: "auto", text: null }, runtime);
      });
    }
  },
  photo: async () => decodeAll([await phonePhoto()]),
  async raster() {
    const large = (await photo(4032, 3024)).removeAlpha();
    const others = [
      large.clone().jpeg({ progressive: true }),
      large.clone().png(),
      large.clone().webp({ effort: 0 }),
      (await photo(9200, 6900)).jpeg(),
    ];
    await decodeAll(await Promise.all(others.map((image) => image.toBuffer())));
  },
  async ocr() {
    const reader = await nodeReader(await chooseOcr(process.env));
    const file = await phonePhoto();
    await measure(new Uint8Array(), async (sample) => {
      const { bitmap } = await elsewhere(file, probe(file));
      await reader.read(
        bitmap,
        Promise.resolve({ cells: [[0, 0, bitmap.width, 400]], beyond: true }),
      );
      sample();
      return bitmap;
    });
  },
};

await WORKERS[process.argv[2]]();
const mebibytes = (bytes: number): number => Math.round(bytes / 2 ** 20);
const wasm = [...memories].reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
console.log(JSON.stringify({ wasm: mebibytes(wasm), js: mebibytes(peak) }));
