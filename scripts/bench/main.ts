// Times real requests to workerd, in turn with the peer. docs/performance.md explains the figures.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Command } from "commander";
import sharp from "sharp";
import { readSets } from "../eval/sets.ts";
import { startWorkers } from "../local.ts";
import { loadSlanet, slanetInput } from "../peer/slanet.ts";
import { largestTable, phonePhoto, tablePng } from "./inputs.ts";

const command = new Command("npm run bench --")
  .argument("[folders...]", "sets of cropped tables")
  .option("--slanet <file>", "SLANet_plus as ONNX, to time beside ours")
  .option("--every <n>", "time only every n-th image", Number, 1)
  .parse();
const options = command.opts<{ slanet?: string; every: number }>();
const WARM_UP = 20;
/** Reading text takes far longer than the rest, so it is timed on one in this many images. */
const TEXT_EVERY = 10;

const { harness, url } = await startWorkers({ OPEN_ACCESS: "true" });
const timings = new Map<string, number[]>();

async function time(name: string, work: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  await work();
  timings.set(name, [...(timings.get(name) ?? []), performance.now() - start]);
}

async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(new URL(path, url), init);
  const body = await response.text();
  if (!response.ok) throw new Error(body);
  return response;
}

const post = (body: BodyInit, query: string, cacheControl = "no-store"): Promise<Response> =>
  request(`/v1/tables?${query}`, {
    method: "POST",
    body,
    headers: { "Cache-Control": cacheControl },
  });

const [small, medium] = [await tablePng(3, 3), await tablePng(12, 6)];
await request("/v1/health");
await time("first request, 3 × 3", () => post(small, "ocr=off"));
const engine = (await post(small, "ocr=on")).headers.get("X-OCR-Engine");
for (let round = 0; round < WARM_UP; round++)
  await post(medium, "ocr=off", round === 0 ? "" : "no-store");

const peers = options.slanet
  ? {
      native: await loadSlanet(options.slanet, "native"),
      WASM: await loadSlanet(options.slanet, "wasm"),
    }
  : {};
for (const [index, { file }] of readSets(command.args, options.every).entries()) {
  await time("sets", () => post(file, "ocr=off"));
  if (index % TEXT_EVERY === 0) await time(`sets, text by ${engine}`, () => post(file, "ocr=on"));
  for (const [build, forward] of Object.entries(peers)) {
    const input = await slanetInput(file);
    await time(`sets, SLANet_plus's forward pass, ${build}`, () => forward(input));
  }
}

const generated: [name: string, body: BodyInit, rounds: number][] = [
  ["3 × 3", small, 30],
  ["12 × 6, PNG", medium, 30],
  ["12 × 6, JPEG", Uint8Array.from(await sharp(medium).jpeg().toBuffer()), 30],
  ["12 × 6, WebP", Uint8Array.from(await sharp(medium).webp().toBuffer()), 30],
  ["200 × 30", await largestTable(), 4],
  ["12 MP photo of 20 × 7", await phonePhoto(), 4],
];
for (const [name, body, rounds] of generated) {
  for (let round = 0; round < rounds; round++) await time(name, () => post(body, "ocr=off"));
}
for (let round = 0; round < 30; round++) {
  await time("cache hit, 12 × 6", () => post(medium, "ocr=off", ""));
  await time("GET /v1/health", () => request("/v1/health"));
}
await harness.close();

const quantile = (times: number[], share: number): number =>
  Number(times.toSorted((a, b) => a - b)[Math.floor(share * times.length)].toFixed(1));
console.log("Milliseconds, with ocr=off and uncached unless stated");
console.table(
  Object.fromEntries(
    [...timings].map(([name, times]) => [
      name,
      { median: quantile(times, 0.5), p95: quantile(times, 0.95), runs: times.length },
    ]),
  ),
);

const memoryOf = (worker: string): unknown =>
  JSON.parse(
    execFileSync(
      process.execPath,
      ["--expose-gc", join(import.meta.dirname, "memory.ts"), worker],
      { encoding: "utf8" },
    ),
  );
console.log("Peak memory, MiB");
console.table(
  Object.fromEntries(["api", "ocr", "photo", "raster"].map((worker) => [worker, memoryOf(worker)])),
);
