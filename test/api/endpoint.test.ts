// A deployment with keys and an OCR endpoint of its own.
import { imageSize } from "image-size";
import { afterAll, expect, test, vi } from "vitest";
import { png, sample, wordsOf } from "../fixtures.ts";
import { serve } from "../serve.ts";
import { expectProblem } from "./requests.ts";
import { workers } from "./workers.ts";

const answer = (response) => response.end(JSON.stringify({ words: wordsOf(sample) }));
const ocr = await serve(answer);
afterAll(ocr.close);
const { harness, post } = await workers({
  API_KEYS: "first, second, third",
  OPEN_ACCESS: "true",
  CACHE_TTL_SECONDS: "600",
  OCR_URL: `${ocr.url}/read`,
  OCR_KEY: "ocr-secret",
  OCR_TIMEOUT_MS: "5000",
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
    ocr: "native",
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
    "refuses",
    (response) => response.writeHead(403).end("ocr-secret"),
    502,
    "ocr_failed",
    /answered 403/,
  ],
  ["answers nonsense", (response) => response.end('{"lines": []}'), 502, "ocr_failed", /words/],
  ["hangs", () => {}, 504, "ocr_timeout", /5000 ms/],
])(
  "an endpoint that %s is an error, which is neither cached nor logged with the key",
  async (_, respond, ...problem) => {
    ocr.respond = respond;
    await expectProblem(as("third"), ...problem);
    expect(JSON.stringify(harness.getLogs())).not.toContain("ocr-secret");
  },
);
