import { FORMATS } from "../formats/formats.ts";
import type { PageListener } from "../library/local.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Extraction } from "../table.ts";
import { combine, type Result } from "./combine.ts";
import type { Invocation } from "./command.ts";
import { inputsOf, isFolder, readInput } from "./inputs.ts";
import { namesFolder, Outputs, pathsIn } from "./outputs.ts";
import { Progress } from "./progress.ts";

const RETRIES = 5;

/** Throws if the command is wrong, before any work. Gives whether every file was read. */
export async function run(invocation: Invocation): Promise<boolean> {
  const { paths, format, out, overlay, wordsPath, options } = invocation;
  const inputs = inputsOf(paths);
  // A script gets the same shape of output however many files a folder happens to hold.
  const several = paths.length > 1 || paths.some(isFolder);
  if (several && wordsPath) throw new Error("--words belong to one image. Give one file.");
  if (format === "xlsx" && !out && process.stdout.isTTY)
    throw new Error("A terminal cannot show XLSX. Name a file with --out.");
  if (overlay && several && !namesFolder(overlay, several))
    throw new Error("--overlay needs a folder for several files.");

  const { extension, write } = FORMATS[format];
  const separate = out && namesFolder(out, several) ? pathsIn(out, inputs, extension) : undefined;
  const overlays =
    overlay && (namesFolder(overlay, several) ? pathsIn(overlay, inputs, "grid.png") : [overlay]);
  const outputs = new Outputs([
    ...inputs.map(({ path }) => path),
    ...(wordsPath ? [wordsPath] : []),
  ]);
  if (out && !separate) outputs.claim(out, "the result");
  for (const [index, { path }] of inputs.entries()) {
    if (separate) outputs.claim(separate[index], `the result of ${path}`);
    if (overlays) outputs.claim(overlays[index], `the grid of ${path}`);
  }

  const progress = new Progress(inputs.length);
  // The pipeline's warnings must not land in the middle of the bar.
  console.warn = (message: string) => progress.note(message);
  const results: Result[] = [];
  let failures = 0;
  const fail = (subject: string, error: unknown): void => {
    progress.note(`${subject}: ${explain(error)}`);
    failures++;
  };
  for (const [index, input] of inputs.entries()) {
    const { path } = input;
    progress.show(index, path);
    try {
      const file = await readInput(input);
      const extraction = await extract(file, invocation, (page, done) =>
        progress.show(index + done, `${path}, page ${page}`),
      );
      if (extraction.receipt === null) progress.note(`${path}: No receipt was found.`);
      else if (!extraction.receipt && extraction.tables.length === 0)
        progress.note(`${path}: No table was found.`);
      if (separate) {
        const body = await write(extraction, options.locale);
        outputs.write(separate[index], `the result of ${path}`, body);
      } else results.push({ file: path, ...extraction });
      if (overlays) {
        const { drawOverlays } = await import("./overlay.ts");
        for await (const { page, png } of drawOverlays(file, extraction, options.password)) {
          const suffix = extraction.pages.length > 1 ? `-${page}` : "";
          const target = overlays[index].replace(/(\.png)?$/i, `${suffix}$&`);
          outputs.write(target, `the grid of ${path}`, png);
        }
      }
    } catch (error) {
      fail(path, error);
    }
  }
  progress.clear();

  if (results.length === 0) return failures === 0;
  const body = await combine(results, several, format, options.locale);
  try {
    if (out) outputs.write(out, "the result", body);
    else process.stdout.write(body);
  } catch (error) {
    fail("--out", error);
  }
  return failures === 0;
}

async function extract(
  file: Uint8Array<ArrayBuffer>,
  { url, receipt, options }: Invocation,
  onPage: PageListener,
): Promise<Extraction> {
  if (!url)
    return (await import("../library/local.ts")).extractLocally(file, options, receipt, onPage);
  const client = await import("../client/index.ts");
  const send = receipt ? client.extractReceipt : client.extractTables;
  return send(new Blob([file]), {
    ...options,
    url,
    key: process.env.EDGETAB_KEY,
    retries: RETRIES,
  });
}

/** Where the API's cure speaks of headers and fields, the command line has its own. */
const CURES: Partial<Record<Problem["code"], string>> = {
  unauthorized: "The deployment needs one of its API keys in EDGETAB_KEY.",
  too_many_pages: `A run reads at most ${LIMITS.pages} pages of a file. Choose fewer with --pages.`,
  locked_file: "The PDF needs its password, in --password or EDGETAB_PASSWORD.",
};

export function explain(error: unknown): string {
  if (error instanceof Problem) return `${CURES[error.code] ?? error.message} (${error.code})`;
  return (error as Error).message;
}
