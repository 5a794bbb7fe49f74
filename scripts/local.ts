import { createTestHarness, type TestHarness } from "wrangler";
import { ROOT } from "./ocr-worker.ts";
import { WRANGLER_ENV, workerConfigs } from "./workers.ts";

/** The three Workers in workerd on a free port, with an empty KV namespace and these settings. */
export async function startWorkers(
  vars: Record<string, string>,
): Promise<{ harness: TestHarness; url: URL }> {
  Object.assign(process.env, WRANGLER_ENV);
  const { paths } = await workerConfigs({ ...process.env, ...vars });
  const harness = createTestHarness({
    root: ROOT,
    workers: paths.map((configPath) => ({ configPath, vars })),
  });
  return { harness, url: (await harness.listen()).url };
}
