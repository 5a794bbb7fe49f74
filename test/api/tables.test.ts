import sharp from "sharp";
import { describe, expect, test, vi } from "vitest";
import manifest from "../../models/manifest.json";
import { figureRows, plainTable } from "../../scripts/synth/plain.ts";
import { blankBitmap } from "../../src/image/bitmap.ts";
import { captioned, png, SAMPLE_CSV, sample, wordsOf } from "../fixtures.ts";
import { expectProblem, form } from "./requests.ts";
import { workers } from "./workers.ts";

const { harness, url, post } = await workers({ OPEN_ACCESS: "true" });
const { CACHE } = await harness.getWorker().getEnv();
const file = await png(sample.bitmap);
const JSON_TYPE = { "Content-Type": "application/json" };
const text = async (pending) => (await pending).text();
const json = async (pending) => (await pending).json();

describe("a table image", () => {
  test("comes back with its cells, boxes and text", async () => {
    const response = await post(file);
    const { width, height } = sample.bitmap;
    const result = await response.json();
    expect(result).toMatchObject({
      pageCount: 1,
      pages: [{ page: 1, width, height, textSource: "ocr" }],
      tables: [{ page: 1, rows: 7, cols: 5, headerRows: 2, engine: "model", html: sample.html }],
      model: manifest.version,
      ocr: "tesseract-eng",
    });
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "x-table-count": "1",
      "x-ocr-engine": "tesseract-eng",
    });
    for (const [index, { box, quad, confidence }] of result.tables[0].cells.entries()) {
      const [x0, y0, x1, y1] = box;
      const ink = sample.cells[index].lines[0].box;
      expect(x0 <= ink[0] && y0 <= ink[1] && x1 >= ink[2] && y1 >= ink[3]).toBe(true);
      expect(quad).toEqual([
        [x0, y0],
        [x1, y0],
        [x1, y1],
        [x0, y1],
      ]);
      expect(confidence).toBeGreaterThan(0.3);
    }
  });

  test.each([
    "application/x-www-form-urlencoded",
    "application/json",
    "multipart/form-data",
    "image/gif",
  ])("is read from a raw body that claims to be %s", async (type) =>
    expect(await text(post(file, "format=csv", { "Content-Type": type }))).toBe(SAMPLE_CSV),
  );

  test("is read from a form, from base64 and from a data URL, with options beside it", async () => {
    expect(
      await text(post(form({ file, format: "csv", engine: "", words: Buffer.alloc(0) }))),
    ).toBe(SAMPLE_CSV);
    for (const prefix of ["", "data:image/png;base64,"]) {
      const body = JSON.stringify({
        file: prefix + file.toString("base64"),
        format: "csv",
        table: 1,
      });
      expect(await text(post(body, "", JSON_TYPE))).toBe(SAMPLE_CSV);
    }
  });

  test.each(["jpeg", "webp"])("is read from a %s", async (format) => {
    const body = await sharp(file).toFormat(format, { quality: 92 }).toBuffer();
    expect(await text(post(body, "format=csv"))).toBe(SAMPLE_CSV);
  });

  test("is read from a sideways 12 MP photo, with boxes in the upright picture's pixels", async () => {
    const upright = await sharp(file)
      .resize(4032, 3024, { fit: "contain", background: "white" })
      .toBuffer();
    const photo = await sharp(upright)
      .rotate(270)
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toBuffer();
    const { pages, tables } = await json(post(photo));
    expect(pages[0]).toMatchObject({ width: 4032, height: 3024 });
    expect(tables[0].html).toBe(sample.html);
    expect(tables[0].box[2]).toBeGreaterThan(3850);
  });

  test.each([
    ["html", "text/html", /^<table><thead><tr><td rowspan="2">Region<\/td><td colspan="2">2025/],
    ["markdown", "text/markdown", /^\| Region \| 2025 \| \| 2026 \| \|\n\| - /],
    ["otsl", "text/x-otsl", /^<r\d+>(<c\d+>){6}<r\d+>CCLCL<r\d+>UCCCC(<r\d+>CCCCC){5}<\/table>\n$/],
  ])("is written as %s, by option or by Accept", async (format, type, pattern) => {
    for (const response of [
      await post(file, `format=${format}`),
      await post(file, "", { Accept: type }),
    ]) {
      expect(response.headers.get("Content-Type")).toBe(`${type}; charset=utf-8`);
      expect(await response.text()).toMatch(pattern);
    }
  });

  test("has null text with ocr=off", async () => {
    const result = await json(post(file, "ocr=off"));
    expect(result).toMatchObject({ pages: [{ textSource: null }], ocr: null });
    expect(result.tables[0].cells.map((cell) => cell.text)).toEqual(sample.cells.map(() => null));
  });

  test("takes the caller's words in place of OCR", async () => {
    const words = wordsOf(sample).map((word) => ({
      ...word,
      text: word.text.replace("North", "Nörth"),
    }));
    const bodies = [
      form({ file, words: JSON.stringify(words) }),
      JSON.stringify({ file: file.toString("base64"), words }),
    ];
    for (const body of bodies) {
      expect(await json(post(body))).toMatchObject({
        pages: [{ textSource: "caller" }],
        tables: [{ html: sample.html.replace("North", "Nörth") }],
        ocr: null,
      });
    }
  });

  test("has the text around it listed with include=words", async () => {
    const { pages, tables } = await json(post(await png(captioned()), "include=words"));
    expect(tables[0].html).toBe(sample.html);
    expect(pages[0].words.map((word) => word.text).join(" ")).toMatch(
      /North.*Table 2\. Sales in each region/,
    );
  });

  test("that is blank has no tables", async () => {
    const blank = await png(blankBitmap(300, 200, 255));
    expect((await json(post(blank))).tables).toEqual([]);
    expect(await text(post(blank, "format=csv"))).toBe("");
  });

  test("among many sent at once gets its own answer", async () => {
    const sizes = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];
    const bodies = await Promise.all(
      sizes.map((rows) => png(plainTable(figureRows(rows, 4)).bitmap)),
    );
    const results = await Promise.all(bodies.map((body) => json(post(body, "ocr=off"))));
    expect(results.map(({ tables }) => tables[0].rows)).toEqual(sizes);
  });
});

describe("bad input gets its problem, and the next request works", async () => {
  const jpeg = await sharp(file).jpeg().toBuffer();
  const huge = await sharp(file).resize(30_001, 8, { fit: "fill" }).png().toBuffer();
  const tooLong = Buffer.alloc(21 * 2 ** 20);
  test.each([
    ["no body", () => post(undefined), 400, "empty_file", /empty/],
    ["a form without a file", () => post(form({ ocr: "off" })), 400, "empty_file", /no "file"/],
    ["text", () => post("a,b\n1,2"), 415, "unsupported_file", /JPEG, PNG.*PDF/],
    ["a cut PNG", () => post(file.subarray(0, 3000)), 422, "damaged_file", /PNG file is cut short/],
    [
      "a cut JPEG",
      () => post(jpeg.subarray(0, 9000)),
      422,
      "damaged_file",
      /JPEG file is cut short/,
    ],
    ["too many pixels", () => post(huge), 413, "too_many_pixels", /30001 × 8 .* a side/],
    ["too many bytes", () => post(tooLong), 413, "body_too_large", /20 MiB/],
    [
      "too many bytes, streamed",
      () => post(new Blob([tooLong]).stream()),
      413,
      "body_too_large",
      /20 MiB/,
    ],
    ["broken JSON", () => post('{"file": ', "", JSON_TYPE), 400, "bad_request", /JSON/],
    [
      "a broken form",
      () => post("x", "", { "Content-Type": "multipart/form-data" }),
      400,
      "bad_request",
      /multipart/,
    ],
    [
      "an address",
      () => post('{"file": "https://example.com/a.png"}'),
      400,
      "bad_request",
      /not fetched/,
    ],
    ["an unknown option", () => post(file, "fromat=csv"), 400, "bad_option", /fromat/],
    ["an unknown value", () => post(file, "engine=fast"), 400, "bad_option", /engine.*regions/],
    ["two values", () => post(form({ file, ocr: "on" }), "ocr=off"), 400, "bad_option", /twice/],
    ["a page range", () => post(file, "pages=1-a"), 400, "bad_option", /1-3,5/],
    ["a locale", () => post(file, "locale=en_GB"), 400, "bad_option", /en-GB/],
    ["a password in the address", () => post(file, "password=x"), 400, "bad_option", /body/],
    [
      "a receipt without text",
      () => fetch(new URL("/v1/receipts?ocr=off", url), { method: "POST", body: file }),
      400,
      "bad_option",
      /ocr=off/,
    ],
    ["bad words", () => post(form({ file, words: "[1]" })), 400, "bad_words", /words\.0/],
    [
      "words in shares of the image",
      () => post(form({ file, words: '[{"text": "a", "box": [0.1, 0.1, 0.3, 0.2]}]' })),
      400,
      "bad_words",
      /in its pixels/,
    ],
    ["a second table", () => post(file, "table=2"), 404, "no_such_table", /1 found/],
    ["another route", () => fetch(new URL("/v2", url)), 404, "not_found", /v1\/tables/],
  ])("%s", async (_, send, status, code, detail) => {
    await expectProblem(send(), status, code, detail);
    const next = await json(post(file, "ocr=off", { "Cache-Control": "no-store" }));
    expect(next.tables[0].rows).toBe(7);
  });
});

describe("the cache", () => {
  let rows = 14;
  const fresh = () => png(plainTable(figureRows(++rows, 2)).bitmap);
  const keys = async () => (await CACHE.list()).keys;
  const status = async (pending) => (await pending).headers.get("X-Cache");

  /** Sends a request that must miss, and returns the entry that it writes. */
  async function entryFor(...request) {
    const before = (await keys()).map(({ name }) => name);
    expect(await status(post(...request))).toBe("miss");
    return vi.waitUntil(
      async () => (await keys()).find(({ name }) => !before.includes(name)),
      10_000,
    );
  }

  test("serves every format from one entry, which lasts a day and holds no image", async () => {
    const body = await fresh();
    const { name, expiration } = await entryFor(body, "ocr=off");
    expect(await status(post(form({ file: body }), "ocr=off&format=csv"))).toBe("hit");
    expect(await CACHE.get(name, "json")).toEqual(await json(post(body, "ocr=off")));
    expect((expiration - Date.now() / 1000) / 3600).toBeCloseTo(24, 1);
  });

  test("has another entry for whatever changes the result", async () => {
    const body = await fresh();
    const withWord = (word) =>
      form({ file: body, words: JSON.stringify([{ text: word, box: [20, 20, 50, 30] }]) });
    const requests = [
      [body, "ocr=off"],
      [body, "ocr=off&engine=model"],
      [body],
      [withWord("a")],
      [withWord("b")],
    ];
    const names = new Set();
    for (const request of requests) names.add((await entryFor(...request)).name);
    expect(names.size).toBe(requests.length);
  });

  test("is neither read nor written under no-store, nor written for an error", async () => {
    const [body, before] = [await fresh(), (await keys()).length];
    expect(await status(post(body, "ocr=off", { "Cache-Control": "no-store" }))).toBe("bypass");
    expect((await post(body.subarray(0, 900))).status).toBe(422);
    await entryFor(body, "ocr=off");
    expect(await status(post(body, "ocr=off", { "Cache-Control": "no-store" }))).toBe("bypass");
    expect(await keys()).toHaveLength(before + 1);
  });

  test.each(["not JSON", '{"tables": 1}'])("takes the entry %s for a miss", async (corrupt) => {
    const body = await fresh();
    await CACHE.put((await entryFor(body, "ocr=off")).name, corrupt);
    const response = await post(body, "ocr=off");
    expect([response.headers.get("X-Cache"), (await response.json()).tables[0].rows]).toEqual([
      "miss",
      rows,
    ]);
  });
});
