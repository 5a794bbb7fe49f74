// Every provider against a local server that answers as the service documents.
import { AwsV4Signer } from "aws4fetch";
import { imageSize } from "image-size";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { plainTable, SAMPLE_ROWS } from "../../scripts/synth/plain.ts";
import { extractTables } from "../../src/extract.ts";
import { blankBitmap } from "../../src/image/bitmap.ts";
import { remoteReader } from "../../src/text/providers/remote.ts";
import { nodeRuntime } from "../../wasm/node.ts";
import { png, sample, wordsOf } from "../fixtures.ts";
import { serve } from "../serve.ts";

const KEY = "AKID:hush-hush:token";
const corners = ([x0, y0, x1, y1]) =>
  [
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
  ].map((corner) => corner.map(Math.round));
const fromBase64 = (text) => Buffer.from(text, "base64");

/** For each service: the image in a request, what else the request must hold, and its replies. */
const SERVICES = {
  native: {
    image: ({ body }) => body,
    check: ({ headers }) =>
      expect(headers).toMatchObject({
        authorization: `Bearer ${KEY}`,
        "content-type": "image/png",
      }),
    reply: (words) => ({ words }),
    throttled: [429, {}],
    refused: [401, { error: KEY }],
  },
  paddlex: {
    image: ({ body }) => fromBase64(JSON.parse(body).file),
    check: ({ body }) =>
      expect(JSON.parse(body)).toMatchObject({
        fileType: 1,
        useDocOrientationClassify: false,
        useDocUnwarping: false,
        visualize: false,
      }),
    reply: (words) => ({
      errorCode: 0,
      result: {
        ocrResults: [
          {
            prunedResult: {
              // It also lists boxes whose text it dropped.
              dt_polys: [corners([0, 0, 5, 5]), ...words.map(({ box }) => corners(box))],
              rec_texts: words.map(({ text }) => text),
              rec_scores: words.map(({ confidence }) => confidence),
              rec_boxes: words.map(({ box }) => box.map(Math.round)),
            },
          },
        ],
      },
    }),
    throttled: [503, {}],
    refused: [422, { errorCode: 422, errorMsg: KEY }],
  },
  google: {
    image: ({ body }) => fromBase64(JSON.parse(body).requests[0].image.content),
    check({ url, headers, body }) {
      expect([url, headers["x-goog-api-key"]]).toEqual(["/", KEY]);
      expect(JSON.parse(body).requests[0].features).toEqual([{ type: "DOCUMENT_TEXT_DETECTION" }]);
    },
    reply(words) {
      // Punctuation makes words of its own, and zeros are left out.
      const pieces = words.flatMap(({ text, box, confidence }) =>
        text.split(/([,.])/).map((part, index, parts) => ({
          confidence,
          boundingBox: {
            vertices: corners(box).map(([x, y]) => ({ x: x || undefined, y: y || undefined })),
          },
          symbols: [...part].map((letter, at) => ({
            text: letter,
            property:
              index === parts.length - 1 && at === part.length - 1
                ? { detectedBreak: { type: "SPACE" } }
                : undefined,
          })),
        })),
      );
      return {
        responses: [
          words.length
            ? { fullTextAnnotation: { pages: [{ blocks: [{ paragraphs: [{ words: pieces }] }] }] } }
            : {},
        ],
      };
    },
    throttled: [200, { responses: [{ error: { code: 8, message: "Quota" } }] }],
    refused: [200, { responses: [{ error: { code: 3, message: KEY }, fullTextAnnotation: {} }] }],
  },
  azure: {
    image: ({ body }) => body,
    check({ url, headers, body }) {
      expect(url).toBe(
        "/computervision/imageanalysis:analyze?api-version=2024-02-01&features=read",
      );
      expect(headers["ocp-apim-subscription-key"]).toBe(KEY);
      expect(Math.min(imageSize(body).width, imageSize(body).height)).toBeGreaterThan(50);
    },
    reply(words) {
      const own = words.map(({ text, box, confidence }) => ({
        text,
        confidence,
        boundingPolygon: corners(box).map(([x, y]) => ({ x, y })),
      }));
      return {
        readResult: {
          blocks: words.length ? [{ lines: own.map((word) => ({ ...word, words: [word] })) }] : [],
        },
      };
    },
    throttled: [429, { error: { code: "429" } }],
    refused: [401, { error: { code: "401", message: KEY } }],
  },
  textract: {
    image: ({ body }) => fromBase64(JSON.parse(body).Document.Bytes),
    async check({ headers, body }) {
      const target = { "x-amz-target": "Textract.DetectDocumentText" };
      const signer = new AwsV4Signer({
        ...{
          url: server.url,
          method: "POST",
          body,
          headers: target,
          datetime: headers["x-amz-date"],
        },
        ...{
          accessKeyId: "AKID",
          secretAccessKey: "hush-hush",
          sessionToken: "token",
          service: "textract",
        },
      });
      expect(headers).toMatchObject({
        ...target,
        "content-type": "application/x-amz-json-1.1",
        authorization: await signer.authHeader(),
      });
    },
    reply: (words, { width, height }) => ({
      Blocks: [
        { BlockType: "PAGE" },
        ...words.flatMap(({ text, box: [x0, y0, x1, y1], confidence }) =>
          ["LINE", "WORD"].map((BlockType) => ({
            ...{ BlockType, Text: text, Confidence: 100 * confidence },
            Geometry: {
              BoundingBox: {
                Left: x0 / width,
                Top: y0 / height,
                Width: (x1 - x0) / width,
                Height: (y1 - y0) / height,
              },
            },
          })),
        ),
      ],
    }),
    throttled: [400, { __type: "com.amazonaws.textract#ProvisionedThroughputExceededException" }],
    refused: [400, { __type: "AccessDeniedException", Message: KEY }],
  },
};

const server = await serve();
afterAll(server.close);
beforeEach(() => {
  server.requests.length = 0;
});
const runtime = nodeRuntime();
const answer =
  ([status, body], headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify(body));

describe.each(Object.entries(SERVICES))("%s", (provider, service) => {
  const reader = (timeoutMs = 20_000) =>
    remoteReader({ provider, url: server.url, key: KEY, timeoutMs });
  const read = (timeoutMs?) => reader(timeoutMs).read(sample.bitmap);

  /** Answers with the table's words, wherever they are in the image that was sent. */
  const reading = (table) => (response) => {
    const size = imageSize(service.image(server.requests.at(-1)));
    const scale = size.width / table.bitmap.width;
    const words = wordsOf(table).map(({ text, box }) => ({
      text,
      box: box.map((side) => side * scale),
      confidence: 0.75,
    }));
    answer([200, service.reply(words, size)])(response);
  };

  test.each([
    ["a table", sample],
    [
      "a thin strip of small type",
      plainTable(SAMPLE_ROWS.slice(2, 4), { size: 10, margin: 0, headerRows: 0, rowRules: "all" }),
    ],
  ])("reads %s in one call", async (_, table) => {
    server.respond = reading(table);
    const result = await extractTables(
      { file: await png(table.bitmap), engine: "auto", text: reader() },
      runtime,
    );
    expect(result.ocr).toBe(provider);
    expect(result.tables[0].cells).toMatchObject(
      table.cells.map(({ text }) => ({ text, confidence: 0.75 })),
    );
    expect(server.requests).toHaveLength(1);
    await service.check(server.requests[0]);
  });

  test("finds no words in a blank image", async () => {
    server.respond = answer([200, service.reply([], {})]);
    expect(await reader().read(blankBitmap(80, 80, 255))).toEqual([]);
  });

  test("tries again when throttled", async () => {
    server.respond = (response) =>
      (server.requests.length < 3
        ? answer(service.throttled, { "Retry-After": "0" })
        : reading(sample))(response);
    expect(await read()).toHaveLength(wordsOf(sample).length);
  });

  test.each([
    ["stays throttled", answer(service.throttled, { "Retry-After": "0" }), 3, "ocr_failed"],
    [
      "asks for a wait past the deadline",
      answer(service.throttled, { "Retry-After": "60" }),
      1,
      "ocr_failed",
    ],
    ["refuses", answer(service.refused), 1, "ocr_failed"],
    ["redirects", answer([307, {}], { Location: "/other" }), 1, "ocr_failed"],
    ["resets", (response) => response.destroy(), 3, "ocr_failed"],
    ["answers HTML", (response) => response.end("<html>"), 1, "ocr_failed"],
    ["answers other JSON", answer([200, { lines: [] }]), 1, "ocr_failed"],
    [
      "answers too much",
      (response) => response.end(JSON.stringify(service.reply([], {})).padEnd(9 * 2 ** 20)),
      1,
      "ocr_failed",
    ],
    ["hangs", () => {}, 1, "ocr_timeout"],
  ])("fails without showing the key when the service %s", async (_, respond, calls, code) => {
    server.respond = respond;
    const error = await read(code === "ocr_timeout" ? 1000 : undefined).catch((error) => error);
    expect([error.code, server.requests.length]).toEqual([code, calls]);
    expect(`${error.message} ${error.cause}`).not.toMatch(/hush|127\.0\.0\.1/);
  });
});

test.each([
  ["seconds", () => "1"],
  ["a date", () => new Date(Date.now() + 2000).toUTCString()],
])("Retry-After is honoured as %s", async (_, header) => {
  const times = [];
  server.respond = (response) =>
    (times.push(Date.now()) === 1
      ? answer([429, {}], { "Retry-After": header() })
      : answer([200, { words: [] }]))(response);
  await remoteReader({ provider: "native", url: server.url, key: "", timeoutMs: 20_000 }).read(
    sample.bitmap,
  );
  expect(times[1] - times[0]).toBeGreaterThan(950);
});

test("a reader is called before the structure is known", async () => {
  const events = [];
  const reader = {
    async read(_, regions) {
      regions.then(() => events.push("structure"));
      await null;
      events.push("sent");
      return [];
    },
  };
  await extractTables({ file: await png(sample.bitmap), engine: "auto", text: reader }, runtime);
  expect(events).toEqual(["sent", "structure"]);
});
