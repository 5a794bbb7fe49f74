// Deploys the Workers, each after those that it calls. Arguments go on to `wrangler deploy`.
import { once } from "node:events";
import { workerConfigs, wrangler } from "./workers.ts";

const { paths, engine } = await workerConfigs(process.env);
console.log(`The OCR Worker reads with ${engine}.`);
for (const path of paths.toReversed()) {
  const [status] = await once(
    wrangler(["deploy", "--config", path, ...process.argv.slice(2)]),
    "exit",
  );
  if (status !== 0) process.exit(status ?? 1);
}
