import { hash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { chooseOcr } from "../../src/library/ocr-files.ts";
import { serve } from "../serve.ts";

const FILES = {
  "inference.onnx": "weights",
  "inference.yml":
    "Global:\n  model_name: Tiny_rec\nPostProcess:\n  character_dict:\n  - '1'\n  - ~\n  - \u3000\n  - é\n",
};
const model = {
  repository: "maker/model",
  commit: "abc",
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
const choose = (settings = {}, pauseMs = 0) =>
  chooseOcr(
    { HF_ENDPOINT: hub.url, ...settings },
    { cache, models: { rec: model, det: model }, pauseMs },
  );

test("PP-OCR is fetched once, with its characters", async () => {
  const chosen = await choose();
  expect(String(chosen.files.recogniser)).toBe("weights");
  expect(chosen.manifest).toMatchObject({
    engine: "paddle",
    name: "Tiny",
    characters: ["1", "~", "\u3000", "é"],
  });
  hub.requests.length = 0;
  expect([await choose(), hub.requests]).toEqual([chosen, []]);
});

test.each([
  ["refuses", (response) => response.writeHead(403).end(), /answered 403/],
  ["serves other bytes", (response) => response.end("other"), /pinned checksum/],
])("a hub that %s leaves Tesseract, unless PP-OCR was asked for", async (_, respond, cause) => {
  hub.respond = respond;
  expect((await choose()).manifest.name).toBe("tesseract-eng");
  await expect(choose({ OCR_ENGINE: "paddle" })).rejects.toThrow(cause);
});

test("a hub that failed is left alone for a while, unless PP-OCR is asked for", async () => {
  const { respond } = hub;
  hub.respond = (response) => response.destroy();
  await choose({}, 60_000);
  hub.respond = respond;
  hub.requests.length = 0;
  expect([(await choose({}, 60_000)).manifest.engine, hub.requests]).toEqual(["tesseract", []]);
  await choose({ OCR_ENGINE: "paddle" }, 60_000);
  expect((await choose({}, 60_000)).manifest.engine).toBe("paddle");
});

test("a named folder is used as it is, and a missing one is an error", async () => {
  const chosen = await choose();
  hub.requests.length = 0;
  expect(await choose({ OCR_MODEL_DIR: join(cache, "pp-ocr") })).toEqual(chosen);
  await expect(choose({ OCR_MODEL_DIR: join(cache, "missing") })).rejects.toThrow(/rec.inference/);
  expect(hub.requests).toEqual([]);
});

test("each language is a version of its own, and a missing one says how to get it", async () => {
  const [english, greek] = [
    await choose({ OCR_LANGUAGE: "eng" }),
    await choose({ OCR_LANGUAGE: "ell" }),
  ];
  expect(english.manifest.version).not.toBe(greek.manifest.version);
  await expect(choose({ OCR_LANGUAGE: "tha" })).rejects.toThrow(
    "npm install @tesseract.js-data/tha",
  );
});
