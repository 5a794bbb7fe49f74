// Many mixed uploads at once against local workerd. docs/security.md explains the figures.
import { Command } from "commander";
import { startGauged } from "./gauged.ts";
import { KEYS, type Plan, runLoad } from "./run.ts";

const ISOLATE_BYTES = 128e6;
/** What a Worker's highest reading at rest may gain from the first half of the run to the second. */
const FLAT_BYTES = 5e6;

const plan = new Command("node scripts/load/main.ts")
  .option("--requests <n>", "in all", Number, 5000)
  .option("--concurrent <n>", "callers", Number, 64)
  .option("--rounds <n>", "readings of the memory at rest", Number, 10)
  .option("--no-large", "leave out the photo and the largest bodies")
  .parse()
  .opts<Plan>();

const workers = await startGauged({ API_KEYS: KEYS.join() });
const { outcomes, faults, atRest, underLoad } = await runLoad(workers, plan).finally(() =>
  workers.harness.close(),
);

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);
const rows = Object.keys(atRest[0]).map((name) => {
  const resting = atRest.map((reading) => reading[name].total);
  const readings = [...atRest, ...underLoad].map((reading) => reading[name]);
  const peak = Math.max(...readings.map(({ total }) => total));
  // The raster Worker drops and remakes its decoders, so single readings rise and fall.
  const half = Math.ceil(resting.length / 2);
  const growth = Math.max(...resting.slice(half)) - Math.max(...resting.slice(0, half));
  if (peak >= ISOLATE_BYTES) faults.push(`${name} does not fit an isolate`);
  if (growth > FLAT_BYTES) faults.push(`${name} grows`);
  const wasm = megabytes(Math.max(...readings.map((reading) => reading.wasm)));
  return [name, { peak: megabytes(peak), wasm, "at rest": resting.map(megabytes).join(" ") }];
});
console.log(`Memory in MB, from ${underLoad.length} readings under load`);
console.table(Object.fromEntries(rows));
console.log({ ...outcomes, faults });
process.exitCode = faults.length > 0 ? 1 : 0;
