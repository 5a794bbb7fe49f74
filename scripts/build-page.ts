// Builds the static assets that wrangler.toml serves: the page, its samples and the client.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import { ROOT, writeChanged } from "./files.ts";

const PUBLIC = join(ROOT, "src/web/public");
const ASSETS = join(ROOT, "dist/web");

export async function buildPage(): Promise<void> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [
      { in: "src/web/main.ts", out: "page" },
      { in: "src/web/styles/page.css", out: "page" },
      { in: "src/client/index.ts", out: "client" },
    ],
    outdir: ASSETS,
    bundle: true,
    format: "esm",
    target: ["chrome123", "firefox136", "safari17.5"],
    minify: true,
    write: false,
  });
  for (const { path, contents } of outputFiles) writeChanged(path, contents);
  for (const entry of readdirSync(PUBLIC, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) writeChanged(join(ASSETS, relative(PUBLIC, path)), readFileSync(path));
  }
}
