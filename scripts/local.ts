import { createTestHarness, type TestHarness } from "wrangler";
import { ROOT } from "./files.ts";
import { WRANGLER_ENV, workerConfigs } from "./workers.ts";

export interface LocalWorkers {
  harness: TestHarness;
  url: URL;
}

/**
 * The three Workers in workerd on a free port, with an empty KV namespace and these settings.
 * `adapt` may put other configuration files in the place of theirs.
 */
export async function startWorkers(
  vars: Record<string, string>,
  adapt = (paths: string[]): string[] => paths,
): Promise<LocalWorkers> {
  Object.assign(process.env, WRANGLER_ENV);
  const { paths } = await workerConfigs({ ...process.env, ...vars });
  const harness = createTestHarness({
    root: ROOT,
    workers: adapt(paths).map((configPath) => ({ configPath, vars })),
  });
  return { harness, url: (await harness.listen()).url };
}
