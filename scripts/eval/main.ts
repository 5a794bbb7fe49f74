// Scores labelled sets. docs/accuracy.md explains the options and the figures.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Command, Option } from "commander";
import { extractTables, type Job } from "../../src/extract.ts";
import { probe } from "../../src/file/probe.ts";
import { chooseOcr } from "../../src/library/ocr-files.ts";
import { SCOPES, type Scope } from "../../src/locate/locate.ts";
import { Problem } from "../../src/problem.ts";
import { ENGINES, type Engine } from "../../src/structure/recognise.ts";
import type { Extraction, Table } from "../../src/table.ts";
import type { Reader, Word } from "../../src/text/word.ts";
import { MODELS, nodeReader, nodeRuntime } from "../../wasm/node.ts";
import { startRapidTable } from "../peer/rapidtable.ts";
import { loadSlanet, slanetInput } from "../peer/slanet.ts";
import { Random } from "../synth/random.ts";
import { characterError } from "./characters.ts";
import { confidenceReport } from "./confidence.ts";
import { DISTORTIONS } from "./distort.ts";
import { gallery } from "./gallery.ts";
import { scorePage } from "./pages.ts";
import { numberedWords, scorePlacement } from "./placement.ts";
import { scoreReceipt } from "./receipts.ts";
import { printScores, type Scored, type Scores, score } from "./score.ts";
import { type Example, readSets } from "./sets.ts";

const command = new Command("npm run eval --")
  .argument("<folders...>", "sets, each with a labels.jsonl")
  .addOption(
    new Option("--text <source>", "the bundled reader, the labels' own words, or structure only")
      .choices(["ocr", "words", "off"])
      .default("ocr"),
  )
  .addOption(new Option("--engine <engine>").choices(ENGINES).default("auto"))
  .addOption(new Option("--scope <scope>").choices(SCOPES).default("auto"))
  .addOption(
    new Option("--distort <how>", "what to do to each crop first").choices(
      Object.keys(DISTORTIONS),
    ),
  )
  .option("--detected", "with --text words, also place the boxes that the bundled reader detects")
  .option("--models <folder>", "the exported model", MODELS)
  .option("--slanet <file>", "SLANet_plus as ONNX, to score beside ours")
  .option("--rapidtable <python>", "a Python with RapidTable and RapidOCR, to score beside ours")
  .option("--every <n>", "score only every n-th image", Number, 1)
  .option("--gallery <file>", "where to write the worst cases", "runs/gallery.html")
  .parse();
const options = command.opts<{
  text: string;
  engine: Engine;
  scope: Scope;
  distort?: keyof typeof DISTORTIONS;
  detected?: boolean;
  models: string;
  slanet?: string;
  rapidtable?: string;
  every: number;
  gallery: string;
}>();

const random = new Random(1);
const runtime = nodeRuntime(options.models);
const reader = options.text === "ocr" ? await nodeReader(await chooseOcr(process.env)) : null;
const detector = options.detected ? await nodeReader(await chooseOcr(process.env)) : null;
const slanet = options.slanet ? await loadSlanet(options.slanet, "native") : null;
const rapidTable = options.rapidtable ? startRapidTable(options.rapidtable) : null;

async function extract(
  { id, file }: Example,
  job: Omit<Job, "file">,
): Promise<Extraction | undefined> {
  try {
    return await extractTables(
      { file, engine: options.engine, scope: options.scope, ...job },
      runtime,
    );
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    console.warn(`${id} scores 0: ${error.message}`);
    return undefined;
  }
}

const tableIn = async (example: Example, text: Job["text"]): Promise<Table | undefined> =>
  (await extract(example, { text }))?.tables[0];

async function detectedIn({ file }: Example, engine: Reader): Promise<Word[]> {
  const { bitmap } = await runtime.decode(file, probe(file));
  return engine.read(bitmap, Promise.resolve({ cells: [], beyond: true }));
}

const ours: Scored[] = [];
const reports = new Map<string, { set: string; scores: Scores }[]>();
function report(title: string, { set }: Example, scores: Scores): void {
  reports.set(title, [...(reports.get(title) ?? []), { set, scores }]);
}

const title = `edgetab ${(await runtime.network()).manifest.version}, text: ${reader?.name ?? options.text}`;
for (const example of readSets(command.args, options.every)) {
  if (options.distort) example.file = await DISTORTIONS[options.distort](example.file, random);
  const { file, words, structureOnly } = example;
  if ((example.items || example.total !== undefined) && words) {
    const text = reader ?? words;
    const found = await extract(example, { text, receipt: true, includeWords: true });
    report(title, example, {
      ...scoreReceipt(example, found?.receipt),
      ...characterError(words, found?.pages[0].words ?? []),
    });
    continue;
  }
  if (example.html === undefined) {
    report(
      title,
      example,
      scorePage(example, (await extract(example, { text: null }))?.tables ?? []),
    );
    continue;
  }
  const text = structureOnly ? null : options.text === "words" ? (words ?? null) : reader;
  const table = await tableIn(example, text);
  const scores = score(example, table?.html, text !== null);
  ours.push({ example, table, scores });
  report(title, example, scores);
  if (Array.isArray(text)) {
    const boxes = {
      true: text,
      ...(detector && { detected: await detectedIn(example, detector) }),
    };
    for (const [kind, own] of Object.entries(boxes)) {
      const boxed = { ...example, words: own };
      const placed = await tableIn(example, numberedWords(boxed));
      report(
        `Placing ${kind} words`,
        example,
        scorePlacement(boxed, placed, scores.exact[0] === 1),
      );
    }
  }
  if (slanet)
    report("SLANet_plus", example, score(example, await slanet(await slanetInput(file)), false));
  if (rapidTable)
    report(
      "RapidTable with RapidOCR",
      example,
      score(example, await rapidTable.html(example.path), !structureOnly),
    );
}
rapidTable?.stop();

for (const [name, all] of reports) printScores(name, all);
if (ours.length > 0) console.log(confidenceReport(ours));
mkdirSync(dirname(options.gallery), { recursive: true });
writeFileSync(options.gallery, gallery(Map.groupBy(ours, ({ example }) => example.set)));
console.log(`Worst cases: ${options.gallery}`);
