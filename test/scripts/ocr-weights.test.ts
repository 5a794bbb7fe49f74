import { hash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { preparePaddle } from "../../scripts/ocr-weights.ts";
import { serve } from "../serve.ts";

const FILES = {
  "inference.onnx": "weights",
  "inference.yml":
    "Global:\n  model_name: Tiny\nPostProcess:\n  character_dict:\n  - '1'\n  - ~\n  - \u3000\n  - é\n",
};
const model = {
  repository: "maker/model",
  revisions: ["abc", "main"],
  sha256: Object.fromEntries(
    Object.entries(FILES).map(([name, text]) => [name, hash("sha256", text)]),
  ),
};

let [cache, hub] = [];
beforeEach(async () => {
  cache = mkdtempSync(join(tmpdir(), "edgetab-test-"));
  hub = await serve((response, { url }) => {
    const body = FILES[url.replace("/maker/model/resolve/main/", "")];
    response.writeHead(body ? 200 : 404).end(body);
  });
});
afterEach(() => {
  hub.close();
  rmSync(cache, { recursive: true });
});
const prepare = (settings = {}) =>
  preparePaddle({ HF_ENDPOINT: hub.url, ...settings }, cache, model);

test("weights are fetched once, and prepared with their characters", async () => {
  const folder = await prepare();
  expect(readFileSync(join(folder, "recogniser.onnx"), "utf8")).toBe("weights");
  expect(JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"))).toMatchObject({
    name: "Tiny",
    characters: ["1", "~", "\u3000", "é"],
  });
  hub.requests.length = 0;
  expect([await prepare(), hub.requests]).toEqual([folder, []]);
});

test.each([
  ["refuses", (response) => response.writeHead(403).end(), /answered 403/],
  ["serves other bytes", (response) => response.end("other"), /pinned checksum/],
])("a hub that %s leaves Tesseract, unless PP-OCR was asked for", async (_, respond, cause) => {
  hub.respond = respond;
  expect(await prepare()).toBeNull();
  await expect(prepare({ OCR_ENGINE: "paddle" })).rejects.toThrow(cause);
});

test("a named folder is used as it is, and a missing one is an error", async () => {
  const folder = await prepare();
  hub.requests.length = 0;
  expect(await prepare({ OCR_MODEL_DIR: join(cache, "hub/maker/model") })).toBe(folder);
  await expect(prepare({ OCR_MODEL_DIR: join(cache, "missing") })).rejects.toThrow(
    /inference\.onnx/,
  );
  expect(hub.requests).toEqual([]);
});
