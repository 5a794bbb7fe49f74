// Installs the package as its users do. That needs the registry, so only CHECK_PACKAGE=1 runs it.
import { exec } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createTestHarness } from "wrangler";
import { WRANGLER_ENV, workerConfigs } from "../scripts/workers.ts";
import { SAMPLE_CSV } from "./fixtures.ts";
import { scanOf } from "./web/fixtures.ts";

const ROOT = resolve(".");
const SAMPLE = resolve("docs/sample.png");

/** A user's shell: the machine's own Node, and nothing of the npm command that runs these tests. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  OCR_ENGINE: "tesseract",
};
const shell = async (cwd, command) => (await promisify(exec)(command, { cwd, env })).stdout;

describe.runIf(process.env.CHECK_PACKAGE)("the installed package", () => {
  const projects = {};
  async function install(kind, source) {
    const folder = mkdtempSync(join(tmpdir(), "edgetab-user-"));
    projects[kind] = folder;
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    await shell(folder, `npm install --prefer-offline "${await source(folder)}"`);
  }
  beforeAll(async () => {
    const pack = (folder) => shell(ROOT, `npm pack --silent --pack-destination "${folder}"`);
    await Promise.all([
      install("packed", async (folder) => join(folder, (await pack(folder)).trim())),
      install("git", () => `git+${pathToFileURL(ROOT)}`),
    ]);
  }, 400_000);
  afterAll(() => {
    for (const folder of Object.values(projects)) rmSync(folder, { recursive: true });
  });

  test.each(["packed", "git"])("%s: the command reads a table, and no tools come", async (kind) => {
    const csv = await shell(projects[kind], `node_modules/.bin/edgetab "${SAMPLE}" --format csv`);
    expect(csv).toBe(SAMPLE_CSV);
    const { packages } = JSON.parse(readFileSync(join(projects[kind], "package-lock.json")));
    const tools = /\/(wrangler|workerd|sharp|canvas|esbuild|typescript|playwright-core)$/;
    expect(Object.keys(packages).filter((path) => tools.test(path))).toEqual([]);
    expect(readdirSync(join(projects[kind], "node_modules/edgetab")).sort()).toEqual(
      "LICENSE README.md dist models package.json".split(" "),
    );
  });

  test("every decoder, receipts, XLSX and overlays run on the machine's Node", async () => {
    const folder = projects.packed;
    writeFileSync(join(folder, "a.pdf"), await scanOf(readFileSync(SAMPLE), 1));
    await sharp(SAMPLE).toFile(join(folder, "b.tiff"));
    cpSync("test/file/sample.heic", join(folder, "c.heic"));
    cpSync("src/web/public/samples/receipt.jpg", join(folder, "d.jpg"));
    const edgetab = (line) => shell(folder, `node_modules/.bin/edgetab ${line}`);
    await edgetab("a.pdf b.tiff c.heic --no-ocr --join pages -f xlsx -o out --overlay out");
    expect(readdirSync(join(folder, "out"))).toHaveLength(6);
    expect(JSON.parse(await edgetab("d.jpg --receipt")).receipt.total).toBe("19.32");
  });

  test("the library and the client are typed, and the library runs", async () => {
    const program = (typed) => `
      import { extractTables, toFormat } from "edgetab";
      import * as client from "edgetab/client";
      const extraction = await extractTables(${JSON.stringify(SAMPLE)}, { scope: "table" });
      console.log(toFormat(extraction, "csv").length, typeof client.extractReceipt);
      ${typed ? "// @ts-expect-error\nextraction.tables[0].cells[0].row.length;" : ""}
      ${typed ? '// @ts-expect-error\nextractTables("a.png", { scope: "all" });' : ""}`;
    writeFileSync(join(projects.packed, "use.js"), program(false));
    writeFileSync(join(projects.packed, "use.ts"), program(true));
    expect(await shell(projects.packed, "node use.js")).toBe(`${SAMPLE_CSV.length} function\n`);
    const tsc = join(ROOT, "node_modules/.bin/tsc");
    await shell(projects.packed, `"${tsc}" --noEmit --strict --module nodenext use.ts`);
  });

  test("the example Worker mounts the app beside its own route", async () => {
    cpSync("examples/worker", projects.packed, { recursive: true });
    Object.assign(process.env, WRANGLER_ENV);
    const [, ...helpers] = (await workerConfigs(env)).paths;
    const configs = [join(projects.packed, "wrangler.toml"), ...helpers];
    const harness = createTestHarness({
      root: ROOT,
      workers: configs.map((configPath) => ({ configPath, vars: { API_KEYS: "key" } })),
    });
    onTestFinished(() => harness.close());
    const { url } = await harness.listen();
    const reply = await fetch(`${url}edgetab/v1/tables?format=csv`, {
      method: "POST",
      headers: { Authorization: "Bearer key" },
      body: readFileSync(SAMPLE),
    });
    expect(await reply.text()).toBe(SAMPLE_CSV);
    expect(await (await fetch(url)).text()).toBe("My own route");
  });
});
