import { afterEach, describe, expect, test, vi } from "vitest";
import { wordsOf } from "../fixtures.ts";
import { captureLogs, deployment, file, small } from "./in-process.ts";
import { expectProblem, form } from "./requests.ts";

const logs = captureLogs();
afterEach(() => logs.splice(0));
const OPEN = { OPEN_ACCESS: "true" };
const hang = () => new Promise(() => {});
const fail = (message) => () => Promise.reject(new Error(message));

test.each([
  ["fails", { get: fail("KV GET failed: 500"), put: fail("KV PUT failed: 500") }],
  ["throttles", { get: async () => null, put: fail("KV PUT failed: 429 Too Many Requests") }],
  ["hangs", { get: hang, put: hang }],
  ["holds an older shape", { get: async () => ({ tables: [{ rows: 3 }] }), put: hang }],
  ["is not bound", undefined],
])("KV that %s costs only the cache, and is logged", async (_, CACHE) => {
  const response = await deployment({ ...OPEN, CACHE }).post();
  expect(response.headers.get("X-Cache")).toBe("miss");
  expect((await response.json()).tables[0].html).toBe(small.html);
  expect(logs).toContainEqual(
    expect.objectContaining({
      event: expect.stringMatching(/^cache/),
      requestId: response.headers.get("X-Request-Id"),
    }),
  );
});

test("a cache hit loads no model and calls no other Worker", async () => {
  const first = deployment(OPEN);
  await first.post();
  const { post, model, env } = deployment({ ...OPEN, CACHE: first.env.CACHE, OCR: first.env.OCR });
  expect((await post()).headers.get("X-Cache")).toBe("hit");
  expect([model.load, env.OCR.identify, env.OCR.read].map(({ mock }) => mock.calls.length)).toEqual(
    [0, 1, 1],
  );
});

test("a result that took a password is not served without it", async () => {
  const { post } = deployment(OPEN);
  await post(form({ file, password: "right" }));
  for (const password of ["", "wrong"])
    expect((await post(form({ file, password }))).headers.get("X-Cache")).toBe("miss");
});

test.each([
  ["resets", fail("Network connection lost."), 502, "ocr_failed"],
  ["answers nonsense", async () => [{ text: 1 }], 502, "ocr_failed"],
  ["answers nothing", async () => undefined, 502, "ocr_failed"],
  ["hangs", hang, 504, "ocr_timeout"],
])("bundled OCR that %s is an error, and is not cached", async (_, read, status, code) => {
  const { post, env, stored } = deployment({ ...OPEN, OCR_TIMEOUT_MS: "50" });
  env.OCR.read.mockImplementationOnce(read);
  await expectProblem(post(), status, code, /bundled OCR/);
  expect(stored.size).toBe(0);
  expect((await (await post()).json()).tables[0].html).toBe(small.html);
});

test.each([
  [30, 30],
  [Infinity, 50],
])(
  "an upload of %d MiB is read to its end before it is refused, within reason",
  async (size, most) => {
    let sent = 0;
    const pull = (stream) =>
      sent === size ? stream.close() : stream.enqueue(new Uint8Array(2 ** 20).fill(++sent));
    await expectProblem(
      deployment(OPEN).post(new ReadableStream({ pull })),
      413,
      "body_too_large",
      /20 MiB/,
    );
    expect(sent).toBeGreaterThanOrEqual(30);
    expect(sent).toBeLessThanOrEqual(most);
  },
);

describe("the log", () => {
  test("has a line for each upload, with its id", async () => {
    const { post } = deployment(OPEN);
    const ids = [await post(), await post("text")].map(({ headers }) =>
      headers.get("X-Request-Id"),
    );
    const common = { event: "request", path: "/v1/tables", ms: expect.any(Number) };
    expect(logs).toEqual([
      { ...common, requestId: ids[0], status: 200, cache: "miss" },
      { ...common, requestId: ids[1], status: 415, code: "unsupported_file" },
    ]);
  });

  test("says where a fault arose, and holds nothing of the caller's even if the error does", async () => {
    const quoting = fail("Cannot read Rooibos\n    at Rooibos for hunter2");
    const { post, env } = deployment({ API_KEYS: "sesame", CACHE: { get: quoting, put: quoting } });
    const send = (fields, query) =>
      post(form({ file: new File([file], "Rooibos.png"), password: "hunter2", ...fields }), query, {
        Authorization: "Bearer sesame",
      });
    env.OCR.read.mockImplementationOnce(quoting);
    const responses = [
      await send({}),
      await send({ words: JSON.stringify(wordsOf(small)) }),
      await send({}, "password=hunter2"),
      await send({ Rooibos: "1" }),
    ];
    expect(responses.map(({ status }) => status)).toEqual([502, 200, 400, 400]);
    expect(logs.find(({ status }) => status === 502).trace.join()).toMatch(/^Error,.*faults\.test/);
    expect(JSON.stringify(logs)).not.toMatch(/Rooibos|hunter2|sesame/);
  });
});

// Last, because the app then expects its isolate to end.
test.each([
  ["a failed start-up", fail("no backend")],
  [
    "a trap",
    async () => ({
      get sessions() {
        throw new WebAssembly.RuntimeError("unreachable");
      },
    }),
  ],
])("%s is answered, and then the isolate is replaced", async (_, load) => {
  const abortIsolate = vi.fn();
  // An earlier test's refusal must have run out.
  vi.setSystemTime(Date.now() + 60_000);
  vi.doMock("cloudflare:workers", () => ({ abortIsolate }));
  const { post } = deployment(OPEN, load);
  await expectProblem(post(), 500, "internal", /Try again/);
  await expectProblem(post(), 503, "busy", /restarting/);
  await vi.waitFor(() => expect(abortIsolate).toHaveBeenCalledOnce(), 10_000);
});
