// Scores labelled sets of cropped tables. docs/accuracy.md explains the options and the figures.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Command, Option } from "commander";
import { extractTables, type Job } from "../../src/extract.ts";
import { Problem } from "../../src/problem.ts";
import { ENGINES, type Engine } from "../../src/structure/recognise.ts";
import type { Table } from "../../src/table.ts";
import { MODELS, nodeReader, nodeRuntime } from "../../wasm/node.ts";
import { preparePaddle } from "../ocr-weights.ts";
import { loadSlanet, slanetInput } from "../peer/slanet.ts";
import { confidenceReport } from "./confidence.ts";
import { gallery } from "./gallery.ts";
import { numberedWords, type Placement, placementRow, scorePlacement } from "./placement.ts";
import { headerRowsOf, printScores, type Scored, type Scores, score } from "./score.ts";
import { type Example, readSet } from "./sets.ts";

const command = new Command("npm run eval --")
  .argument("<folders...>", "sets, each with a labels.jsonl")
  .addOption(
    new Option("--text <source>", "the bundled reader, the labels' own words, or structure only")
      .choices(["ocr", "words", "off"])
      .default("ocr"),
  )
  .addOption(new Option("--engine <engine>").choices(ENGINES).default("auto"))
  .option("--models <folder>", "the exported model", MODELS)
  .option("--slanet <file>", "SLANet_plus as ONNX, to score beside ours")
  .option("--every <n>", "score only every n-th table", Number, 1)
  .option("--gallery <file>", "where to write the worst cases", "runs/gallery.html")
  .parse();
const options = command.opts<{
  text: string;
  engine: Engine;
  models: string;
  slanet?: string;
  every: number;
  gallery: string;
}>();

const runtime = nodeRuntime(options.models);
const reader = options.text === "ocr" ? await nodeReader(await preparePaddle(process.env)) : null;
const slanet = options.slanet ? await loadSlanet(options.slanet, "native") : null;

async function tableIn({ id, file }: Example, text: Job["text"]): Promise<Table | undefined> {
  try {
    return (await extractTables({ file, engine: options.engine, text }, runtime)).tables[0];
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    console.warn(`${id} scores 0: ${error.message}`);
    return undefined;
  }
}

const ours: (Scored & { set: string })[] = [];
const theirs: { set: string; scores: Scores }[] = [];
const placements: (Placement & { set: string })[] = [];
for (const { name: set, examples } of command.args.map((folder) =>
  readSet(folder, options.every),
)) {
  for (const example of examples) {
    const words = options.text === "words" ? example.words : undefined;
    const text = example.structureOnly ? null : (words ?? reader);
    const table = await tableIn(example, text);
    const scores = score(example, table, text !== null);
    ours.push({ set, example, table, scores });
    if (words) {
      const numbered = await tableIn(example, numberedWords(example));
      placements.push({ set, ...scorePlacement(example, numbered, scores.exact === 1) });
    }
    if (slanet) {
      const html = await slanet(await slanetInput(example.file));
      theirs.push({
        set,
        scores: score(example, { html, headerRows: headerRowsOf(html) ?? 0 }, false),
      });
    }
  }
}

const bySet = <T extends { set: string }>(all: T[]): Map<string, T[]> =>
  Map.groupBy(all, ({ set }) => set);
printScores(
  `edgetab ${(await runtime.network()).manifest.version}, text: ${reader?.name ?? options.text}`,
  bySet(ours),
);
console.log(confidenceReport(ours));
if (slanet) printScores("SLANet_plus", bySet(theirs));
if (placements.length > 0) {
  const groups = [...bySet(placements), ["all cells", placements] as const];
  console.table(Object.fromEntries(groups.map(([set, own]) => [set, placementRow(own)])));
}
mkdirSync(dirname(options.gallery), { recursive: true });
writeFileSync(options.gallery, gallery(bySet(ours)));
console.log(`Worst cases: ${options.gallery}`);
