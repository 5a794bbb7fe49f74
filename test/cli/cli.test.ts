import { execFile } from "node:child_process";
import {
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import ExcelJS from "exceljs";
import sharp from "sharp";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { plainTable, RULED } from "../../scripts/synth/plain.ts";
import { parseCommand } from "../../src/cli/command.ts";
import { run } from "../../src/cli/run.ts";
import { png, wordsOf } from "../fixtures.ts";
import { serve } from "../serve.ts";
import { ROWS, scanOf } from "../web/fixtures.ts";

const [HOME, MAIN] = [resolve("."), resolve("src/cli/main.ts")];
const table = plainTable(ROWS, { ...RULED, size: 24 });
const image = await png(table.bitmap);
const CSV = "Name,Count\r\nBolts,12\r\nNuts,30\r\n";

let folder = "";
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "edgetab-test-"));
  process.chdir(folder);
  vi.stubEnv("OCR_ENGINE", "tesseract");
});
afterEach(() => {
  process.chdir(HOME);
  rmSync(folder, { recursive: true });
  vi.unstubAllEnvs();
});

function given(files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

/** In this process, so that the models load once. */
async function edgetab(line) {
  const printed = { stdout: "", stderr: "" };
  const spies = Object.keys(printed).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => (printed[name] += text)),
  );
  try {
    const ok = await run(parseCommand(["node", "edgetab", ...line.split(" ")]));
    return { ok, ...printed };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

const spawned = (args, input = "") =>
  new Promise((done) => {
    const child = execFile(process.execPath, [MAIN, ...args], (_, stdout, stderr) =>
      done({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin.end(input);
  });

test("standard input is read, and the exit status tells what went wrong", async () => {
  const [piped, missing, wrong, help] = await Promise.all([
    spawned(["--format", "csv"], image),
    spawned(["missing.png"]),
    spawned(["--scope", "all"]),
    spawned(["--help"]),
  ]);
  expect(piped).toEqual({ status: 0, stdout: CSV, stderr: "" });
  expect(missing).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^edgetab: missing.png: /),
  });
  expect(wrong).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^edgetab: --scope: .*"page"/),
  });
  expect(help).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/--engine <auto\|model\|regions>/),
  });
});

test("a folder gives a result for each file, and a bad one stops no other", async () => {
  given({ "in/a.png": image, "in/a.JPG": image, "in/b.png": "text", "in/deep/a.png": image });
  given({ "in/notes.txt": "", "in/.hidden.png": "" });
  const { ok, stderr } = await edgetab("in --format csv --out out");
  expect([ok, stderr]).toEqual([false, expect.stringMatching(/^edgetab: in.b.png: .*_file\)\n$/)]);
  const written = ["a.JPG.csv", "a.png.csv", "deep", "deep/a.csv"];
  expect(readdirSync("out", { recursive: true }).sort()).toEqual(written);
  expect(readFileSync("out/deep/a.csv", "utf8")).toBe(CSV);
});

test("files of one name keep their folders, and a second run replaces the first", async () => {
  given({ "in/may/a.png": image, "in/june/a.png": image });
  for (let count = 0; count < 2; count++) {
    const { ok } = await edgetab("in/may/a.png in/june --no-ocr --out in --overlay in");
    const names = ["a.grid.png", "a.json", "a.png"];
    expect([ok, readdirSync("in/may"), readdirSync("in/june")]).toEqual([true, names, names]);
  }
});

test("several files make one document, in the format of its name", async () => {
  given({ "a.png": image, "b.png": image });
  expect((await edgetab("a.png b.png -f csv")).stdout).toBe(`${CSV}\r\n${CSV}`);
  expect(JSON.parse((await edgetab("a.png b.png --no-ocr")).stdout)).toMatchObject([
    { file: "a.png", ocr: null },
    { file: "b.png", tables: [{ html: expect.not.stringContaining("Bolts") }] },
  ]);
  await edgetab("a.png b.png --out all.xlsx");
  const { worksheets } = await new ExcelJS.Workbook().xlsx.readFile("all.xlsx");
  expect(worksheets.map((sheet) => sheet.getCell("B2").value)).toEqual([12, 12]);
});

test.each([
  ["a.png --out ./a.png", /overwrite the input a.png/],
  ["a.png --overlay link.png", /overwrite the input a.png/],
  ["a.png --words words.json --out words.json", /overwrite the input words.json/],
  ["a.png --out x.png --overlay x.png", /overwrite the result/],
  ["--overlay other/a.png a.png", /overwrite an image/],
  ["--out other/a.png a.png", /overwrite an image/],
  ["a.png other --overlay x.png", /needs a folder/],
  ["a.png --receipt --no-ocr", /Leave out --no-ocr/],
  ["a.png --url example.com", /http/],
])("`%s` is refused before anything is written", async (line, reason) => {
  given({ "a.png": image, "other/a.png": image, "words.json": "[]" });
  linkSync("a.png", "link.png");
  await expect(edgetab(line)).rejects.toThrow(reason);
  expect(readdirSync(".").sort()).toEqual(["a.png", "link.png", "other", "words.json"]);
  expect(readFileSync("a.png").equals(image)).toBe(true);
});

test("the overlay of each page has the grid on its rules", async () => {
  given({ "a.pdf": await scanOf(image, 3) });
  await edgetab("a.pdf --no-ocr --pages 2-3 --overlay grids/");
  expect(readdirSync("grids")).toEqual(["a.grid-2.png", "a.grid-3.png"]);
  const { data, info } = await sharp("grids/a.grid-3.png")
    .raw()
    .toBuffer({ resolveWithObject: true });
  const scale = info.width / table.bitmap.width;
  const row = Math.round((scale * (table.rowBands[1][1] + table.rowBands[2][1])) / 2);
  const coloured = [...Array(info.width).keys()].filter((x) => {
    const at = 3 * (row * info.width + x);
    return data[at] !== data[at + 1];
  });
  const nearestRule = (x) => table.colBands.findIndex(([, at]) => Math.abs(x / scale - at) < 5);
  expect(new Set(coloured.map(nearestRule))).toEqual(new Set([0, 1, 2]));
});

test("the caller's words and an outside OCR service each replace the bundled reader", async () => {
  const words = wordsOf(table).map((word) => ({ ...word, text: word.text.toUpperCase() }));
  given({ "a.png": image, "words.json": JSON.stringify(words) });
  expect((await edgetab("a.png --words words.json -f csv")).stdout).toBe(CSV.toUpperCase());
  const service = await serve((response) => response.end(JSON.stringify({ words })));
  onTestFinished(service.close);
  vi.stubEnv("OCR_URL", service.url);
  expect((await edgetab("a.png -f csv")).stdout).toBe(CSV.toUpperCase());
});

test("--url sends the file, the options and the key from the environment", async () => {
  const receipt = { items: [{ name: "Flat white", quantity: 2, amount: "6.80" }] };
  const deployment = await serve((response, { headers }) =>
    headers.authorization
      ? response.end(JSON.stringify({ pages: [], tables: [], receipt }))
      : response.writeHead(401).end('{"code": "unauthorized"}'),
  );
  onTestFinished(deployment.close);
  given({ "a.png": image, "b.png": image });
  const line = `a.png b.png --url ${deployment.url} --receipt --locale en-GB -f csv`;
  expect(await edgetab(line)).toMatchObject({
    ok: false,
    stdout: "",
    stderr: expect.stringMatching(/EDGETAB_KEY/),
  });
  vi.stubEnv("EDGETAB_KEY", "key");
  expect((await edgetab(line)).stdout.match(/^Flat white,2,,6.80/gm)).toHaveLength(2);
  const { url, headers, body } = deployment.requests.at(-1);
  expect([url, headers.authorization]).toEqual(["/v1/receipts", "Bearer key"]);
  expect([body.includes(image), body.includes("en-GB")]).toEqual([true, true]);
});

test("a terminal gets a bar, which is gone at the end", async () => {
  given({ "a.png": image, "b.pdf": await scanOf(image, 2) });
  const { isTTY } = process.stderr;
  onTestFinished(() => Object.assign(process.stderr, { isTTY }));
  process.stderr.isTTY = true;
  const { stderr } = await edgetab("a.png b.pdf --no-ocr");
  expect(stderr).toMatch(/█{18}░{6} 1\/2 b\.pdf, page 2/);
  expect(stderr.endsWith("\r\x1b[K")).toBe(true);
});
