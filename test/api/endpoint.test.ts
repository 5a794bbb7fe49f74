// A deployment with keys and an OCR endpoint of its own.
import { imageSize } from "image-size";
import { afterAll, expect, test, vi } from "vitest";
import { endpointReader } from "../../src/text/endpoint.ts";
import { png, sample, wordsOf } from "../fixtures.ts";
import { serve } from "../serve.ts";
import { expectProblem, workers } from "./workers.ts";

const answer = (response) => response.end(JSON.stringify({ words: wordsOf(sample) }));
const ocr = await serve(answer);
afterAll(ocr.close);
const { harness, post } = await workers({
  API_KEYS: "first, second, third",
  OPEN_ACCESS: "true",
  CACHE_TTL_SECONDS: "600",
  OCR_URL: `${ocr.url}/read`,
  OCR_KEY: "ocr-secret",
  OCR_TIMEOUT_MS: "3000",
});
const { CACHE } = await harness.getWorker().getEnv();
const file = await png(sample.bitmap);
const as = (key) => post(file, "", { Authorization: `Bearer ${key}` });

test("keys are required even beside OPEN_ACCESS", async () => {
  for (const request of [post(file), as("firs"), as("first,")])
    await expectProblem(request, 401, "unauthorized", /Bearer/);
});

test("the endpoint gets the image and its key, and its words fill the cells", async () => {
  expect(await (await as("first")).json()).toMatchObject({
    tables: [{ html: sample.html }],
    ocr: "endpoint",
  });
  const [{ url, headers, body }] = ocr.requests;
  expect([url, headers.authorization]).toEqual(["/read", "Bearer ocr-secret"]);
  expect(imageSize(body)).toMatchObject({
    width: sample.bitmap.width,
    height: sample.bitmap.height,
  });
});

test("callers with different keys share no cache entry, and the lifetime is the one set", async () => {
  await as("first");
  const { expiration } = await vi.waitUntil(async () => (await CACHE.list()).keys[0], 10_000);
  expect((expiration - Date.now() / 1000) / 600).toBeCloseTo(1, 0);
  expect((await as("first")).headers.get("X-Cache")).toBe("hit");
  expect((await as("second")).headers.get("X-Cache")).toBe("miss");
});

test.each([
  [
    "fails",
    (response) => response.writeHead(500).end("ocr-secret"),
    502,
    "ocr_failed",
    /^The OCR endpoint answered 500/,
  ],
  ["resets", (response) => response.destroy(), 502, "ocr_failed", /OCR endpoint/],
  ["answers HTML", (response) => response.end("<html>"), 502, "ocr_failed", /no usable JSON/],
  ["answers other JSON", (response) => response.end('{"lines": []}'), 502, "ocr_failed", /words/],
  [
    "answers without end",
    (response) => response.end(" ".repeat(9 * 2 ** 20)),
    502,
    "ocr_failed",
    /no usable JSON/,
  ],
  ["hangs", () => {}, 504, "ocr_timeout", /3000 ms/],
])(
  "an endpoint that %s is an error, which is not cached",
  async (_, respond, status, code, detail) => {
    ocr.respond = respond;
    await expectProblem(as("third"), status, code, detail);
    ocr.respond = answer;
  },
);

// In Node, because the test harness sends a Worker's requests on with a client of its own.
test("a redirect is not followed", async () => {
  ocr.respond = (response) => response.writeHead(307, { Location: "/other" }).end();
  const reader = endpointReader({ url: ocr.url, key: "ocr-secret", timeoutMs: 3000 });
  await expect(reader.read(sample.bitmap, [])).rejects.toThrow(/answered 307/);
  expect(ocr.requests.map(({ url }) => url)).not.toContain("/other");
});
