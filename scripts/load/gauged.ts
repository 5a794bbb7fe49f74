// Local workerd neither enforces nor reports an isolate's memory, so each Worker gets a gauge beside
// its unchanged code.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { experimental_readRawConfig } from "wrangler";
import { ROOT } from "../files.ts";
import { type LocalWorkers, startWorkers } from "../local.ts";

/** Live bytes of an isolate. */
export interface Memory {
  /** The JavaScript heap, its buffers and the WASM memories. */
  total: number;
  wasm: number;
}

export interface GaugedWorkers extends LocalWorkers {
  /** By the Worker's name. */
  memory(): Promise<Record<string, Memory>>;
}

const FOLDER = join(ROOT, ".cache", "gauged");

export async function startGauged(vars: Record<string, string>): Promise<GaugedWorkers> {
  process.env.MINIFLARE_WORKERD_V8_FLAGS = "--expose-gc --expose-statistics";
  mkdirSync(FOLDER, { recursive: true });
  const names: string[] = [];
  const workers = await startWorkers(vars, (paths) => {
    const configs = paths.map((path) => {
      const { rawConfig } = experimental_readRawConfig({ config: resolve(ROOT, path) });
      // The web page plays no part.
      const { assets, build, name = "", main = "", ...config } = rawConfig;
      names.push(name);
      const entry = [
        `export { Gauge } from ${JSON.stringify(join(import.meta.dirname, "gauge.mjs"))};`,
        `export { default } from ${JSON.stringify(resolve(ROOT, dirname(path), main))};`,
      ];
      writeFileSync(join(FOLDER, `${name}.js`), entry.join("\n"));
      return { ...config, name, main: `${name}.js` };
    });
    configs[0].services?.push(
      ...names.map((name) => ({ binding: name, service: name, entrypoint: "Gauge" })),
    );
    return configs.map((config) => {
      const path = join(FOLDER, `${config.name}.json`);
      writeFileSync(path, JSON.stringify(config));
      return path;
    });
  });
  const gauges = await workers.harness.getWorker().getEnv();
  return {
    ...workers,
    async memory() {
      const readings: Record<string, Memory> = {};
      for (const name of names) readings[name] = JSON.parse(await gauges[name].read());
      return readings;
    },
  };
}
