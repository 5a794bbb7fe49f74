import { describe, expect, test } from "vitest";
import { drawTable } from "../../scripts/synth/draw.ts";
import { figureRows, plainTable } from "../../scripts/synth/plain.ts";
import { Random, times } from "../../scripts/synth/random.ts";
import { toOtsl } from "../../src/formats/otsl.ts";
import { IDENTITY, quadOf } from "../../src/image/geometry.ts";
import { axisOf } from "../../src/structure/axis.ts";
import { boxOf } from "../../src/structure/cell-index.ts";
import { decode } from "../../src/structure/decode.ts";
import { DRAFT_SOURCES } from "../../src/structure/drafts.ts";
import { encode } from "../../src/structure/encode.ts";
import { labelsOf, spansOf } from "../../src/structure/grid.ts";
import { modelInput } from "../../src/structure/model-input.ts";
import { WIDTH } from "../../src/structure/network.ts";
import { allows, gridOf, prefixesOf, tokensOf } from "../../src/structure/sequence.ts";
import { stepper } from "../../src/structure/steps.ts";
import { nodeRuntime } from "../../wasm/node.ts";
import { sample } from "../fixtures.ts";

const network = await nodeRuntime().network();

async function decoderFor({ bitmap }) {
  const encoding = await encode(network, modelInput(bitmap));
  const step = stepper(network, encoding);
  return (sources?) => decode(step, encoding, sources);
}

describe("speculative decoding", () => {
  test("the analytic draft gives plain decoding's tokens in far fewer passes", async () => {
    const run = await decoderFor(plainTable(figureRows(30, 6)));
    const [plain, analytic] = [await run([]), await run(["analytic"])];
    const tokens = tokensOf(plain.table.grid);
    expect(tokens).toHaveLength(1 + 7 + 30 * 7 + 1);
    expect(plain.passes).toBe(tokens.length);
    expect(tokensOf(analytic.table.grid)).toEqual(tokens);
    expect(analytic.passes).toBeLessThan(plain.passes / 5);
  });

  test("every mix of drafts gives plain decoding's tokens in fewer passes", async () => {
    const run = await decoderFor(sample);
    const plain = await run([]);
    for (let mix = 1; mix < 2 ** DRAFT_SOURCES.length; mix++) {
      const sources = DRAFT_SOURCES.filter((_, bit) => mix & (1 << bit));
      const drafted = await run(sources);
      expect(drafted.table.grid).toEqual(plain.table.grid);
      expect(drafted.logChance).toBeCloseTo(plain.logChance, 3);
      // An echo needs another source's draft to answer.
      if (sources.join() !== "echo") expect(drafted.passes).toBeLessThan(plain.passes);
    }
  });

  test("drafts change nothing on random tables", async () => {
    const random = new Random(7);
    for (let table = 0; table < 25; table++) {
      const run = await decoderFor(drawTable(random, null));
      expect((await run()).table?.grid).toEqual((await run([])).table?.grid);
    }
  });
});

test("any logits decode to cells that tile a rectangle, and its tokens round-trip", async () => {
  const random = new Random(3);
  const noise = (length, size) =>
    Float32Array.from(times(length, () => random.between(-size, size)));
  const step = async (_, prefixes) => ({
    steps: prefixes.map((prefix) => ({
      prefix,
      logits: noise(7, 9),
      rowQuery: noise(WIDTH, 1),
      colQuery: noise(WIDTH, 1),
    })),
    registers: [noise(7, 9), noise(7, 9)],
  });
  let merged = 0;
  for (let round = 0; round < 200; round++) {
    const axis = () => axisOf(noise(20 * WIDTH, 1), noise(40 * 3, 8), 4);
    const grid = (await decode(step, { rows: axis(), cols: axis() })).table?.grid;
    if (!grid) continue;
    expect(grid.labels.map((row) => row.length)).toEqual(
      times(grid.ys.length - 1, () => grid.xs.length - 1),
    );
    expect(labelsOf(spansOf(grid.labels))).toEqual(grid.labels);
    expect(
      toOtsl({
        cells: spansOf(grid.labels).map((span) => ({
          ...span,
          quad: quadOf(IDENTITY, boxOf(grid, span)),
        })),
      }),
    ).not.toContain("undefined");
    const [tokens, prefixes] = [tokensOf(grid), prefixesOf(grid)];
    expect(prefixes.every((prefix, index) => allows(prefix, tokens[index]))).toBe(true);
    expect(gridOf(prefixes.at(-1))).toEqual({ ...grid, headerRows: 0 });
    if (grid.labels.flat().includes("X")) merged++;
  }
  expect(merged).toBeGreaterThan(20);
});
