// The app without workerd, so that a test can choose its bindings and break them.
import { vi } from "vitest";
import { plainTable } from "../../scripts/synth/plain.ts";
import { createApp } from "../../src/api/app.ts";
import { nodeRuntime } from "../../wasm/node.ts";
import { png, wordsOf } from "../fixtures.ts";

export const ADDRESS = "https://tables.test";
export const small = plainTable([
  ["Item", "Price"],
  ["Rooibos", "2.50"],
  ["Scone", "3.10"],
]);
export const file = await png(small.bitmap);
const { network } = nodeRuntime();

export function deployment(overrides = {}, load = network) {
  const stored = new Map();
  const env = {
    CACHE: {
      get: async (key) => JSON.parse(stored.get(key) ?? "null"),
      put: async (key, value) => stored.set(key, value),
    },
    OCR: {
      identify: vi.fn(async () => ({ name: "stub", version: "1" })),
      read: vi.fn(async () => wordsOf(small)),
    },
    RATE_LIMIT: { limit: vi.fn(async () => ({ success: true })) },
    ...overrides,
  };
  const model = { version: "test", load: vi.fn(load) };
  const app = createApp(model);
  const lifetime = { waitUntil() {} };
  const send = (path, init) => app.request(new URL(path, ADDRESS).href, init, env, lifetime);
  const post = (body = file, query = "", headers = {}) =>
    send(`/v1/tables?${query}`, { method: "POST", body, headers, duplex: "half" });
  return { app, env, lifetime, model, stored, send, post };
}

/** Keeps the app's log lines out of the test's output, and collects them. */
export function captureLogs() {
  const lines = [];
  for (const level of ["log", "warn", "error"])
    vi.spyOn(console, level).mockImplementation((line) => lines.push(line));
  return lines;
}
