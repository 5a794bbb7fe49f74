// Prints the peak memory of one Worker's share of the work, as JSON. Local workerd neither enforces
// nor reports the limit, so the same code runs here in a process of its own: `node --expose-gc`.
import { setImmediate } from "node:timers/promises";
import sharp from "sharp";
import { hasPages, requireFormat } from "../../src/file/format.ts";
import { type Decoder, pageOf } from "../../src/file/page.ts";
import { probe } from "../../src/file/probe.ts";
import { rasterFiles } from "../../src/file/raster.ts";
import type { Bitmap } from "../../src/image/bitmap.ts";
import { chooseOcr } from "../../src/library/ocr-files.ts";
import { atTheirLimits, everyKind, type Sample } from "./files.ts";
import { a4Scan, largestTable, phonePhoto, tablePng } from "./inputs.ts";

// Each library makes or exports its memory as it starts, so these traps must be set before any does.
const memories: WeakRef<WebAssembly.Memory>[] = [];
function note<T extends object>(made: T): T {
  const parts = made instanceof WebAssembly.Instance ? Object.values(made.exports) : [made];
  for (const part of parts)
    if (part instanceof WebAssembly.Memory) memories.push(new WeakRef(part));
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
const { LIBRARIES, nodeReader, nodeRuntime } = await import("../../wasm/node.ts");
const { extractTables } = await import("../../src/extract.ts");

function liveBytes(): number {
  // The second collection frees the buffers that the first one found dead.
  for (let round = 0; round < 2; round++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** A dropped instance counts for as long as anything keeps it from being collected. */
const wasmBytes = (): number =>
  [...new Set(memories.map((memory) => memory.deref()))].reduce(
    (sum, memory) => sum + (memory?.buffer.byteLength ?? 0),
    0,
  );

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
  const bitmap = await greyOf(file);
  return pageOf(header, { ...bitmap, parts: () => [{ bitmap, left: 0, top: 0 }] });
};

interface Peak {
  wasm: number;
  js: number;
}

/** One after another in one isolate. Each file's own peak goes to standard error. */
async function decodeAll(samples: AsyncIterable<Sample> | Sample[]): Promise<Peak> {
  const { decode, open } = rasterFiles(LIBRARIES);
  let highest = { wasm: 0, js: 0 };
  liveBytes();
  const idle = process.memoryUsage();
  for await (const [name, file] of samples) {
    const page = hasPages(requireFormat(file))
      ? await (await open(file)).page(1)
      : await decode(file, probe(file));
    // A weak reference holds until the end of the task that made it.
    await setImmediate();
    liveBytes();
    const heap = Math.max(0, process.memoryUsage().heapUsed - idle.heapUsed);
    // The other buffers belong to the making of the samples.
    const own = { js: heap + file.length + page.bitmap.pixels.length, wasm: wasmBytes() };
    const megabytes = [file.length, own.wasm, own.js].map((bytes) => (bytes / 1e6).toFixed(1));
    console.error(
      `${name}, ${page.width} × ${page.height}: file, WASM and JS ${megabytes.join(", ")} MB`,
    );
    if (own.wasm + own.js > highest.wasm + highest.js) highest = own;
  }
  return highest;
}

const WORKERS: Record<string, () => Promise<Peak>> = {
  async api() {
    const { withPhoton } = await import("../../src/file/photon.ts");
    const runtime = { ...nodeRuntime(), decode: withPhoton(elsewhere) };
    const { decoder } = (await runtime.network()).sessions;
    const { run } = decoder;
    for (const file of [
      await tablePng(36, 16),
      await largestTable(),
      await phonePhoto(),
      await a4Scan(),
    ]) {
      await measure(file, (sample) => {
        Reflect.set(decoder, "run", (...args: unknown[]) => {
          sample();
          return Reflect.apply(run, decoder, args);
        });
        return extractTables({ file, engine: "auto", text: null }, runtime);
      });
    }
    return { wasm: wasmBytes(), js: peak };
  },
  photo: async () => decodeAll([["JPEG", await phonePhoto()]]),
  raster: () => decodeAll(everyKind()),
  limits: () => decodeAll(atTheirLimits()),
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
    return { wasm: wasmBytes(), js: peak };
  },
};

const { wasm, js } = await WORKERS[process.argv[2]]();
const mebibytes = (bytes: number): number => Math.round(bytes / 2 ** 20);
console.log(JSON.stringify({ wasm: mebibytes(wasm), js: mebibytes(js) }));
