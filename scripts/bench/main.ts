// Times each interface, in turn with the peers. docs/performance.md explains the figures.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import sharp from "sharp";
import { FORMAT_NAMES } from "../../src/formats/formats.ts";
import { extractTables } from "../../src/library/index.ts";
import { chooseOcr } from "../../src/library/ocr-files.ts";
import { nodeReader } from "../../wasm/node.ts";
import { readSets } from "../eval/sets.ts";
import { ROOT } from "../files.ts";
import { startWorkers } from "../local.ts";
import { startRapidTable } from "../peer/rapidtable.ts";
import { loadSlanet, slanetInput } from "../peer/slanet.ts";
import { bmp, HEIC } from "./files.ts";
import { a4Scan, largestTable, photo, receiptPhoto, reportPdf, tablePng } from "./inputs.ts";
import { stagesOf } from "./stages.ts";
import { Timings } from "./timings.ts";

const command = new Command("npm run bench --")
  .argument("[folders...]", "sets of cropped tables or of receipts")
  .option("--slanet <file>", "SLANet_plus as ONNX, to time beside ours")
  .option("--rapidtable <python>", "a Python with RapidTable and RapidOCR, to time beside ours")
  .option("--every <n>", "time only every n-th image", Number, 1)
  .option("--sets-only", "leave out the generated inputs and the memory")
  .parse();
const options = command.opts<{
  slanet?: string;
  rapidtable?: string;
  every: number;
  setsOnly?: boolean;
}>();
const WARM_UP = 30;
/** Reading text takes far longer than the rest, so it is timed on one in this many crops, and receipts. */
const [TEXT_EVERY, RECEIPT_EVERY] = [10, 3];
const STRUCTURE = "tables?ocr=off";

const { harness, url } = await startWorkers({ OPEN_ACCESS: "true" });
const timings = new Timings();

async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(new URL(`/v1/${path}`, url), init);
  const body = await response.arrayBuffer();
  if (!response.ok) throw new Error(Buffer.from(body).toString());
  return response;
}

const post = (file: Uint8Array, path: string, cacheControl = "no-store"): Promise<Response> =>
  request(path, {
    method: "POST",
    body: file as BodyInit,
    headers: { "Cache-Control": cacheControl },
  });

const [small, medium] = [await tablePng(3, 3), await tablePng(12, 6)];
await request("health");
await timings.time("first request, 3 × 3", () => post(small, STRUCTURE));
const engine = (await post(small, "tables")).headers.get("X-OCR-Engine");
for (let round = 0; round < WARM_UP; round++) await post(medium, STRUCTURE);

const examples = readSets(command.args, options.every);
const crops = examples.filter(({ html }) => html !== undefined);
const slanets = options.slanet
  ? {
      native: await loadSlanet(options.slanet, "native"),
      WASM: await loadSlanet(options.slanet, "wasm"),
    }
  : {};
const rapid = options.rapidtable ? startRapidTable(options.rapidtable) : null;
await rapid?.html(join(ROOT, "docs/sample.png"));
for (const [index, { file, path }] of crops.entries()) {
  for (const scope of index % 2 ? ["auto", "table"] : ["table", "auto"])
    await timings.time(`crops, scope=${scope}`, () => post(file, `${STRUCTURE}&scope=${scope}`));
  for (const [build, forward] of Object.entries(slanets)) {
    const input = await slanetInput(file);
    await timings.time(`crops, SLANet_plus's forward pass, ${build}`, () => forward(input));
  }
  if (index % TEXT_EVERY > 0) continue;
  await timings.time(`crops, text by ${engine}`, () => post(file, "tables"));
  if (rapid) await timings.time("crops, RapidTable with RapidOCR", () => rapid.html(path));
}
const receipts = examples.filter(({ total }) => total !== undefined);
for (const { file, path } of receipts.filter((_, index) => index % RECEIPT_EVERY === 0)) {
  await timings.time("receipts", () => post(file, "receipts"));
  if (rapid) await timings.time("receipts, RapidOCR alone", () => rapid.words(path));
}
rapid?.stop();

async function timeGenerated(): Promise<void> {
  const [largest, scan, receipt, pdf] = [
    await largestTable(),
    await a4Scan(),
    await receiptPhoto(),
    await reportPdf(20),
  ];
  const inputs: [name: string, file: Uint8Array, path: string, rounds: number][] = [
    ["3 × 3", small, STRUCTURE, 30],
    ["20 × 30", await largestTable(20), STRUCTURE, 5],
    ["200 × 30", largest, STRUCTURE, 3],
    ["A4 scan", scan, STRUCTURE, 3],
    ["1.2 MP photo of 20 × 7", await (await photo(1275, 956)).jpeg().toBuffer(), STRUCTURE, 5],
    ["12 MP photo of 20 × 7", await (await photo(4032, 3024)).jpeg().toBuffer(), STRUCTURE, 3],
    ["12 MP HEIC", readFileSync(HEIC), STRUCTURE, 3],
    ["12 MP receipt photo, with text", receipt, "receipts", 3],
    ["2-page PDF, with its text", await reportPdf(2), "tables", 5],
    ["20-page PDF, with its text", pdf, "tables", 3],
    ["12 × 6, bmp", await bmp(sharp(medium)), STRUCTURE, 10],
  ];
  for (const format of ["png", "jpeg", "webp", "gif", "tiff"] as const)
    inputs.push([
      `12 × 6, ${format}`,
      await sharp(medium).toFormat(format).toBuffer(),
      STRUCTURE,
      10,
    ]);
  for (const format of FORMAT_NAMES)
    inputs.push([`12 × 6, to ${format}`, medium, `${STRUCTURE}&format=${format}`, 10]);
  for (const [name, file, path, rounds] of inputs)
    await timings.time(name, () => post(file, path), rounds);

  // Bytes after a PNG's end are part of the key, and of nothing else.
  const cached = Buffer.concat([medium], 100_000);
  await post(cached, STRUCTURE, "");
  for (let round = 0; round < 200; round++) {
    await timings.time("cache hit, 100 KB", () => post(cached, STRUCTURE, ""));
    await timings.time("GET /v1/health", () => request("health"));
  }

  const folder = mkdtempSync(join(tmpdir(), "edgetab-"));
  for (const [name, file, ocr] of [
    ["12 × 6", medium, "off"],
    ["12 × 6, with text", medium, "on"],
    ["20-page PDF, with its text", pdf, "on"],
  ] as const) {
    writeFileSync(join(folder, "input"), file);
    const args = [
      join(ROOT, "dist/cli.js"),
      join(folder, "input"),
      ...(ocr === "off" ? ["--no-ocr"] : []),
    ];
    await timings.time(
      `command, ${name}`,
      () => execFileSync(process.execPath, args, { maxBuffer: 2 ** 26 }),
      3,
    );
    await timings.time(
      `library, ${name}`,
      () => extractTables(file, { ocr }),
      file === pdf ? 3 : 9,
    );
  }
  rmSync(folder, { recursive: true });

  const reader = await nodeReader(await chooseOcr(process.env));
  console.log("Stages, in mean milliseconds");
  console.table(
    await stagesOf({
      ...(crops.length > 0 && { crops: crops.map(({ file }) => ({ file, text: null })) }),
      "200 × 30": [{ file: largest, text: null }],
      "A4 scan": [{ file: scan, text: null }],
      "12 MP receipt photo": [{ file: receipt, text: reader, receipt: true }],
      "20-page PDF": [{ file: pdf, text: reader }],
    }),
  );

  const memoryOf = (worker: string): unknown =>
    JSON.parse(
      execFileSync(
        process.execPath,
        ["--expose-gc", join(import.meta.dirname, "memory.ts"), worker],
        { encoding: "utf8", stdio: "pipe" },
      ),
    );
  console.log("Peak memory, MiB");
  console.table(
    Object.fromEntries(["api", "ocr", "raster"].map((worker) => [worker, memoryOf(worker)])),
  );
}

if (!options.setsOnly) await timeGenerated();
await harness.close();
timings.print("Milliseconds, over HTTP, uncached and with ocr=off unless stated");
