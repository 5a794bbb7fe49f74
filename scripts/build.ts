// Builds dist/: the package's entry points with their types, and the web page.
import { execSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { buildPage } from "./build-page.ts";
import { ROOT } from "./files.ts";

const DIST = join(ROOT, "dist");

/** The Worker imports the same graphs that Node reads, so the package holds them once. */
const sharedModels: Plugin = {
  name: "shared models",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\.onnx$/ }, ({ path }) => ({
      path: `../models/${basename(path)}`,
      external: true,
    })),
};

// Every file lies directly in dist/, where wasm/node.ts finds ../models as it does in the source.
const bundle = (entryPoints: Record<string, string>, options: BuildOptions): Promise<unknown> =>
  build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir: DIST,
    bundle: true,
    format: "esm",
    packages: "external",
    ...options,
  });

await buildPage();
for (const name of readdirSync(DIST)) {
  if (name !== "web") rmSync(join(DIST, name), { recursive: true });
}
await bundle(
  { index: "src/library/index.ts", cli: "src/cli/main.ts" },
  { platform: "node", target: "node20.19", splitting: true },
);
await bundle({ client: "src/client/index.ts" }, { target: "es2022" });
await bundle({ worker: "src/workers/api.ts" }, { plugins: [sharedModels] });
execSync("tsc -p tsconfig.types.json", { cwd: ROOT, stdio: "inherit" });
