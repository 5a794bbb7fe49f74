// Fits the two numbers that turn a sequence's likelihood into `confidence`, and stores them in the manifest.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { extractTables } from "../../src/extract.ts";
import { MODELS, nodeRuntime } from "../../wasm/node.ts";
import { fitConfidence } from "./confidence.ts";
import { score } from "./score.ts";
import { readSets } from "./sets.ts";

const command = new Command("npm run calibrate --")
  .argument("<folders...>", "labelled sets")
  .option("--models <folder>", "the exported model", MODELS)
  .parse();
const { models } = command.opts<{ models: string }>();
const runtime = nodeRuntime(models);
const { manifest } = await runtime.network();

// Answers round their confidence, so it is read on a gentle slope, where rounding loses little.
const GENTLE = 0.25;
manifest.confidence = { slope: GENTLE, offset: 0 };
const points: { odds: number; right: number }[] = [];
for (const example of readSets(command.args)) {
  const [table] = (
    await extractTables({ file: example.file, engine: "model", text: null }, runtime)
  ).tables;
  if (!table || table.confidence === 0) continue;
  const odds = Math.log(table.confidence / (1 - table.confidence)) / GENTLE;
  points.push({ odds, right: score(example, table.html, false).exact[0] });
}
manifest.confidence = fitConfidence(points);
writeFileSync(join(models, "manifest.json"), `${JSON.stringify(manifest, null, 2)}\n`);
console.log(manifest.confidence);
