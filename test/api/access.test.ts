import { afterAll, describe, expect, test } from "vitest";
import { serve } from "../serve.ts";
import { ADDRESS, captureLogs, deployment, file } from "./in-process.ts";
import { expectProblem, form } from "./requests.ts";

captureLogs();
const SHOP = "https://shop.test";
const CALLERS = {
  program: {},
  key: { Authorization: "Bearer second" },
  wrongKey: { Authorization: "Bearer secon", Origin: SHOP },
  ownPage: { Origin: ADDRESS },
  shop: { Origin: SHOP },
  lookalike: { Origin: `${SHOP}.evil.test` },
  sandboxed: { Origin: "null" },
};
const KEYS = { API_KEYS: "first, second" };
const ORIGINS = { ALLOWED_ORIGINS: "https://other.test, HTTPS://Shop.test:443/" };
const OPEN = { OPEN_ACCESS: "true" };

test.each([
  [{}, []],
  [KEYS, ["key"]],
  [{ ...KEYS, ...ORIGINS, ...OPEN }, ["key"]],
  [ORIGINS, ["wrongKey", "ownPage", "shop"]],
  [OPEN, ["program", "key", "ownPage"]],
  [{ ...OPEN, ALLOWED_ORIGINS: "*" }, Object.keys(CALLERS)],
])("%j serves only %j", async (settings, served) => {
  const { post } = deployment(settings);
  for (const [name, headers] of Object.entries(CALLERS)) {
    const refusal = Object.keys(settings).length === 0 ? 503 : 401;
    const { status } = await post(file, "", headers);
    expect([name, status]).toEqual([name, served.includes(name) ? 200 : refusal]);
  }
});

test.each([
  ["http://localhost:8787", 200],
  ["http://127.0.0.1:8787", 200],
  ["http://rebound.test:8787", 401],
])("an open local server that its page knows as %s answers %i", async (origin, status) => {
  const init = { method: "POST", body: file, headers: { Origin: origin } };
  expect((await deployment(OPEN).send(`${origin}/v1/tables`, init)).status).toBe(status);
});

test.each(["shop.test", "https://*.shop.test", "https://shop.test/form"])(
  "ALLOWED_ORIGINS=%s is refused by name",
  (ALLOWED_ORIGINS) =>
    expectProblem(deployment({ ALLOWED_ORIGINS }).post(), 503, "not_configured", /ALLOWED_ORIGINS/),
);

test("a listed site gets CORS headers on a preflight, an answer and an error, and no other does", async () => {
  const { send, post } = deployment({ ...KEYS, ...ORIGINS });
  for (const Origin of [SHOP, "https://evil.test"]) {
    const responses = [
      await send("/v1/receipts", { method: "OPTIONS", headers: { Origin } }),
      await post(file, "", { Origin, ...CALLERS.key }),
      await post("text", "", { Origin, ...CALLERS.key }),
      await post(file, "", { Origin }),
    ];
    expect(responses.map(({ status }) => status)).toEqual([204, 200, 415, 401]);
    expect(responses[0].headers.get("Access-Control-Allow-Headers")).toMatch(/Authorization/);
    for (const { headers } of responses) {
      expect(headers.get("Access-Control-Allow-Origin")).toBe(Origin === SHOP ? SHOP : null);
      expect(headers.get("Access-Control-Expose-Headers")).toMatch(/Retry-After.*X-Request-Id/);
      expect(headers.get("Vary")).toMatch(/Origin/);
    }
  }
});

test("sites share no cache entries", async () => {
  const { post } = deployment(ORIGINS);
  const outcomes = [];
  for (const Origin of [SHOP, SHOP, "https://other.test"])
    outcomes.push((await post(file, "", { Origin })).headers.get("X-Cache"));
  expect(outcomes).toEqual(["miss", "hit", "miss"]);
});

describe("the rate limit", () => {
  test("counts an IPv6 /64 as one address, and IPv4 as the same however it is written", async () => {
    const { post, env } = deployment(OPEN);
    const addresses = [
      "2001:db8::1",
      "2001:DB8:0:0:f::2",
      "2001:db8:0:1::1",
      "192.0.2.7",
      "::ffff:192.0.2.7",
      "::ffff:192.0.2.8",
    ];
    for (const address of addresses) await post(file, "", { "CF-Connecting-IP": address });
    const keys = env.RATE_LIMIT.limit.mock.calls.map(([{ key }]) => key);
    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 3, 3, 5]);
  });

  test.each([
    ["is missing", undefined, "not_configured"],
    ["fails", { limit: () => Promise.reject(new Error("down")) }, "busy"],
  ])("that %s stops callers without a key, and no others", async (_, RATE_LIMIT, code) => {
    await expectProblem(deployment({ ...OPEN, RATE_LIMIT }).post(), 503, code, /rate limit/);
    expect((await deployment({ ...KEYS, RATE_LIMIT }).post(file, "", CALLERS.key)).ok).toBe(true);
  });
});

describe("Turnstile", async () => {
  const turnstile = await serve();
  afterAll(turnstile.close);
  const settings = { ...KEYS, ...ORIGINS, TURNSTILE_SECRET: "hush", TURNSTILE_URL: turnstile.url };
  const { post } = deployment(settings);
  const submit = (token, verdict, headers = CALLERS.shop) => {
    turnstile.respond = (response) => response.end(JSON.stringify(verdict));
    const body = form({ file, "cf-turnstile-response": token });
    return post(body, "", { ...headers, "CF-Connecting-IP": "192.0.2.7" });
  };

  test("lets a listed site's form in beside the keys, and a key in without it", async () => {
    expect((await submit("token", { success: true })).status).toBe(200);
    expect((await post(file, "", CALLERS.key)).status).toBe(200);
    expect(turnstile.requests.map(({ body }) => JSON.parse(body))).toEqual([
      { secret: "hush", response: "token", remoteip: "192.0.2.7" },
    ]);
    await expectProblem(submit("token", { success: true }, {}), 401, "unauthorized", /Bearer/);
  });

  test.each([
    ["", { success: true }, 401, "challenge_failed"],
    ["spent", { success: false, "error-codes": ["timeout-or-duplicate"] }, 401, "challenge_failed"],
    ["token", { success: false, "error-codes": ["invalid-input-secret"] }, 503, "not_configured"],
    ["token", { success: "maybe" }, 503, "busy"],
  ])("refuses %j with %j, though the result is cached", (token, verdict, status, code) =>
    expectProblem(submit(token, verdict), status, code, /Turnstile/),
  );
});
