import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { CellIndex } from "../../src/structure/cell-index.ts";
import { force } from "../../src/structure/decode.ts";
import { encode } from "../../src/structure/encode.ts";
import { GRAPHS } from "../../src/structure/network.ts";
import { prefixesOf } from "../../src/structure/sequence.ts";
import { stepper } from "../../src/structure/steps.ts";
import { pointAtCells } from "../../src/text/pointer.ts";
import { MODELS, nodeRuntime } from "../../wasm/node.ts";

// CI also points this at a model that it has just trained and exported.
const folder = process.env.PARITY_MODELS ?? MODELS;
const record = JSON.parse(readFileSync(join(folder, "parity.json"), "utf8"));
const network = await nodeRuntime(folder).network();
const pixels = inflateSync(Buffer.from(record.deflatedInk, "base64"));
const encoding = await encode(network, { width: record.width, height: record.height, pixels });
const grid = {
  xs: record.xs,
  ys: record.ys,
  labels: record.labels.map((row) => [...row]),
  headerRows: 0,
};
const step = stepper(network, encoding);

/** Native and WASM int8 kernels may round an activation to neighbouring levels. */
function expectClose(actual, recorded) {
  expect(actual).toHaveLength(recorded.length);
  const errors = recorded.map((value, index) => Math.abs(value - actual[index]));
  expect(Math.max(...errors)).toBeLessThan(0.5);
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.05);
}

test("the manifest describes the graphs beside it", () => {
  expect(Object.keys(network.manifest.sha256)).toHaveLength(GRAPHS.length);
  for (const [name, checksum] of Object.entries(network.manifest.sha256)) {
    expect(hash("sha256", readFileSync(join(folder, name)))).toBe(checksum);
  }
});

test("the encoder gives the recorded separators", () => {
  expectClose(encoding.rows.separators, record.rowSeparators);
  expectClose(encoding.cols.separators, record.colSeparators);
});

test.each([1, 5, 1000])(
  "the decoder gives the recorded logits, fed %i tokens at a time",
  async (chunk) => {
    const prefixes = prefixesOf(grid);
    const cache = [];
    while (cache.length < prefixes.length) {
      cache.push(
        ...(await step(cache, prefixes.slice(cache.length, cache.length + chunk), false)).steps,
      );
    }
    expectClose(
      cache.flatMap(({ logits }) => [...logits]),
      record.logits,
    );
  },
);

test("registers give the recorded logits and leave the ordinary tokens' alone", async () => {
  for (const { afterStep, logits } of record.registers) {
    const prefixes = prefixesOf(grid).slice(0, afterStep + 1);
    const [plain, both] = [await step([], prefixes, false), await step([], prefixes, true)];
    expectClose(
      both.registers.flatMap((own) => [...own]),
      logits,
    );
    expect(both.steps.flatMap((own) => [...own.logits])).toEqual(
      plain.steps.flatMap((own) => [...own.logits].map((logit) => expect.closeTo(logit, 3))),
    );
  }
});

test("the pointer picks the recorded cells", async () => {
  const structure = { ...(await force(step, grid)), map: encoding.map };
  expect(await pointAtCells(network, structure, new CellIndex(grid), record.words)).toEqual(
    record.wordCells,
  );
});
