// The requests of the load test. Most are tiny, since it is their number that is tested.
import { PDFDocument } from "@cantoo/pdf-lib";
import sharp from "sharp";
import { LIMITS } from "../../src/limits.ts";
import { phonePhoto } from "../bench/inputs.ts";
import { figureRows, picture, plainTable, RULED } from "../synth/plain.ts";
import { type Random, times } from "../synth/random.ts";
import { mutated } from "./mutate.ts";

export interface Call {
  query: string;
  body: BodyInit;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface Good {
  name: string;
  weight: number;
  /** Of its table. */
  rows: number;
  /** Where it sends words, `mark` is in them, and so must be in its answer and in no other. */
  call(mark: string): Call;
}

export interface Bad {
  name: string;
  /** Those that it may get. 0 is no answer. */
  statuses: number[];
  call(random: Random): Call;
}

const UNCACHED = { "Cache-Control": "no-store" };
const raw = (file: Uint8Array, query: string, headers = {}): Good["call"] => {
  const body = Uint8Array.from(file);
  return () => ({ query, body, headers });
};

function form(file: Uint8Array, fields: Record<string, string> = {}): FormData {
  const data = new FormData();
  data.append("file", new Blob([file as Uint8Array<ArrayBuffer>]));
  for (const [name, value] of Object.entries(fields)) data.append(name, value);
  return data;
}

/** Two pages, each of them the picture. */
async function scan(png: Uint8Array): Promise<Buffer> {
  const pdf = await PDFDocument.create();
  const image = await pdf.embedPng(png);
  const size = image.scale(0.5);
  times(2, () => pdf.addPage([size.width, size.height]).drawImage(image, size));
  return Buffer.from(await pdf.save({ useObjectStreams: false }));
}

async function smallCases(rows: number): Promise<Good[]> {
  const table = plainTable(figureRows(rows, 3), rows % 2 ? RULED : {});
  const [png, jpeg, webp] = await Promise.all(
    (["png", "jpeg", "webp"] as const).map((type) =>
      picture(table.bitmap).toFormat(type).toBuffer(),
    ),
  );
  const words = (mark: string): object[] =>
    table.cells.flatMap((cell) => cell.words).map(({ text, box }) => ({ text: text + mark, box }));
  const cases: [string, number, Good["call"]][] = [
    ["cached", 25, raw(png, "ocr=off")],
    ["JPEG", 15, raw(jpeg, "ocr=off", UNCACHED)],
    ["WebP", 10, raw(webp, "ocr=off", UNCACHED)],
    ["PDF", 3, raw(await scan(png), "ocr=off", UNCACHED)],
    ["OCR", 2, raw(png, "", UNCACHED)],
    [
      "form",
      25,
      (mark) => ({ query: "", body: form(png, { words: JSON.stringify(words(mark)) }) }),
    ],
    [
      "JSON",
      15,
      (mark) => ({
        query: "",
        body: JSON.stringify({ file: png.toString("base64"), words: words(mark) }),
      }),
    ],
    [
      "no length",
      8,
      () => ({ query: "ocr=off", body: new Blob([Uint8Array.from(jpeg)]).stream() }),
    ],
  ];
  return cases.map(([name, weight, call]) => ({
    name: `${name}, ${rows} rows`,
    weight,
    rows,
    call,
  }));
}

/** A 12 MP photo, and bodies near the limit in each of the three ways. */
async function largeCases(): Promise<Good[]> {
  const jpeg = await picture(plainTable(figureRows(9, 3)).bitmap)
    .jpeg()
    .toBuffer();
  const padded = (share: number): Buffer =>
    Buffer.concat([jpeg], Math.floor(share * LIMITS.bodyBytes));
  const [full, json] = [padded(0.95), JSON.stringify({ file: padded(0.7).toString("base64") })];
  const sent =
    (body: () => BodyInit): Good["call"] =>
    () => ({ query: "ocr=off", body: body(), headers: UNCACHED });
  return [
    { name: "photo", weight: 1, rows: 20, call: raw(await phonePhoto(), "ocr=off", UNCACHED) },
    { name: "large body", weight: 0.5, rows: 9, call: raw(full, "ocr=off", UNCACHED) },
    { name: "large form", weight: 0.5, rows: 9, call: sent(() => form(full)) },
    { name: "large JSON", weight: 0.5, rows: 9, call: sent(() => json) },
  ];
}

export async function goodCases(large: boolean): Promise<Good[]> {
  const small = await Promise.all(times(large ? 4 : 2, (index) => smallCases(3 + index)));
  return [...small.flat(), ...(large ? await largeCases() : [])];
}

export async function badCases(): Promise<Bad[]> {
  const png = await picture(plainTable(figureRows(3, 3)).bitmap)
    .png()
    .toBuffer();
  const formats = ["png", "jpeg", "webp", "gif", "tiff"] as const;
  const files = await Promise.all(formats.map((format) => sharp(png).toFormat(format).toBuffer()));
  const pdf = await scan(png);
  const sent = (body: BodyInit, query = "ocr=off"): Call => ({ query, body });
  const cut = (file: Buffer): Uint8Array<ArrayBuffer> =>
    Uint8Array.from(file.subarray(0, file.length / 2));
  const changed: Bad = {
    name: "changed bytes",
    statuses: [200, 400, 413, 415, 422],
    call: (random) => sent(mutated(random.pick([...files, pdf]), random)),
  };
  return [
    ...times(4, () => changed),
    { name: "text", statuses: [415], call: () => sent("a,b\n1,2") },
    { name: "cut short", statuses: [422], call: (random) => sent(cut(random.pick(files))) },
    { name: "bad option", statuses: [400], call: () => sent(form(png), "engine=fast") },
    { name: "bad words", statuses: [400], call: () => sent(form(png, { words: "[1]" })) },
    {
      name: "wrong key",
      statuses: [401],
      call: () => ({ ...sent(form(png)), headers: { Authorization: "Bearer no" } }),
    },
    {
      name: "disconnects",
      statuses: [0],
      call: () => ({
        ...sent(new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(2 ** 20)) })),
        signal: AbortSignal.timeout(500),
      }),
    },
  ];
}
