// What only real connections and real bindings can show.
import { afterAll, expect, test, vi } from "vitest";
import { startGauged } from "../../scripts/load/gauged.ts";
import { KEYS, runLoad } from "../../scripts/load/run.ts";
import { png, sample } from "../fixtures.ts";
import { serve } from "../serve.ts";
import { expectProblem, form } from "./requests.ts";

const SHOP = "https://shop.test";
const turnstile = await serve((response) => response.end('{"success": true}'));
const workers = await startGauged({
  OCR_ENGINE: "tesseract",
  API_KEYS: KEYS.join(),
  ALLOWED_ORIGINS: SHOP,
  TURNSTILE_SECRET: "hush",
  TURNSTILE_URL: turnstile.url,
});
afterAll(() => Promise.all([workers.harness.close(), turnstile.close()]));
const file = await png(sample.bitmap);
const post = (body, init = {}) =>
  fetch(new URL("/v1/tables?ocr=off", workers.url), {
    method: "POST",
    body,
    duplex: "half",
    headers: { Authorization: `Bearer ${KEYS[0]}` },
    ...init,
  });

test("64 callers at once get right answers or clean refusals, in bounded memory", async () => {
  const plan = { requests: 200, concurrent: 64, rounds: 2, large: false };
  const { outcomes, faults, atRest, underLoad } = await runLoad(workers, plan);
  expect(faults).toEqual([]);
  expect(outcomes.right).toBeGreaterThan(100);
  for (const { total } of [...underLoad, ...atRest].flatMap(Object.values))
    expect(total).toBeLessThan(100e6);
  // The raster Worker's memory falls and rises as it drops and remakes its decoders.
  for (const name of ["edgetab", "edgetab-ocr"]) {
    expect(atRest[1][name].wasm).toBeGreaterThan(10e6);
    expect(atRest[1][name].total - atRest[0][name].total).toBeLessThan(10e6);
  }
});

test("callers who fill the room and then stall or disconnect do not keep it", async () => {
  const large = Buffer.concat([file], 12 * 2 ** 20);
  const used = async () => (await workers.memory()).edgetab.total;
  const idle = await used();
  const untilHolding = (holding) =>
    vi.waitUntil(async () => (await used()) > idle + 16e6 === holding, {
      timeout: 30_000,
      interval: 200,
    });
  /** Resolves once the Worker holds a body that never ends. */
  async function hog(signal?) {
    const start = (stream) => stream.enqueue(new Uint8Array(19 * 2 ** 20));
    const response = post(new ReadableStream({ start }), { signal });
    await untilHolding(true);
    return { response };
  }
  const caller = new AbortController();
  const gone = await hog(caller.signal);
  caller.abort();
  await expect(gone.response).rejects.toThrow();
  await untilHolding(false);
  const stalled = await hog();
  expect((await post(large)).status).toBe(200);
  await expectProblem(stalled.response, 503, "busy", /slow upload/);
});

test("a site's visitors pass Turnstile and are limited, each by their own address", async () => {
  const visit = (address, body?) =>
    post(body, { headers: { Origin: SHOP, "CF-Connecting-IP": address } });
  let [response, sent] = [await visit("2001:db8::1"), 1];
  while (response.status !== 429 && sent < 130) response = await visit(`2001:db8::${++sent}`);
  expect(sent).toBeGreaterThan(60);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "retry-after": "60",
    "access-control-allow-origin": SHOP,
  });
  await expectProblem(response, 429, "rate_limited", /minute/);
  const other = await visit("192.0.2.7", form({ file, "cf-turnstile-response": "token" }));
  expect([other.status, turnstile.requests.length]).toEqual([200, 1]);
});
