// Decoder passes, acceptance and time for each source of drafts, alone and together.
import { probe } from "../../src/file/probe.ts";
import { type Decoding, decode } from "../../src/structure/decode.ts";
import { DRAFT_SOURCES, type DraftSource } from "../../src/structure/drafts.ts";
import { encode } from "../../src/structure/encode.ts";
import { modelInput } from "../../src/structure/model-input.ts";
import { stepper } from "../../src/structure/steps.ts";
import { nodeRuntime } from "../../wasm/node.ts";
import { readSets } from "../eval/sets.ts";

const MIXES: (readonly DraftSource[])[] = [
  [],
  ["analytic"],
  ["registers"],
  ["peaks"],
  ["registers", "analytic"],
  ["echo", "peaks"],
  DRAFT_SOURCES,
];

const runtime = nodeRuntime();
const network = await runtime.network();
const runs = MIXES.map((): (Decoding & { ms: number })[] => []);
for (const { id, file } of readSets(process.argv.slice(2))) {
  const encoding = await encode(
    network,
    modelInput((await runtime.decode(file, probe(file))).bitmap),
  );
  const grids = new Set<string | undefined>();
  for (const [mix, sources] of MIXES.entries()) {
    const start = performance.now();
    const decoding = await decode(stepper(network, encoding), encoding, sources);
    runs[mix].push({ ...decoding, table: null, ms: performance.now() - start });
    grids.add(JSON.stringify(decoding.table?.grid));
  }
  if (grids.size > 1) console.warn(`Drafts changed the result of ${id}`);
}

const rows = runs.map((own, mix) => {
  const total = (name: "passes" | "drafted" | "accepted" | "ms"): number =>
    own.reduce((sum, run) => sum + run[name], 0);
  const tenths = (value: number): number => Math.round(10 * value) / 10;
  const row = {
    "mean passes": tenths(total("passes") / own.length),
    "median passes": own.map(({ passes }) => passes).sort((a, b) => a - b)[own.length >> 1],
    "accepted, %": tenths((100 * total("accepted")) / (total("drafted") || 1)),
    "mean ms": tenths(total("ms") / own.length),
  };
  return [MIXES[mix].join(" + ") || "none", row];
});
console.table(Object.fromEntries(rows));
