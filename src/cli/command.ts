// The command line's grammar. The API's options come from the API's own schema.
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { Command, Option } from "commander";
import * as z from "zod/mini";
import manifest from "../../package.json" with { type: "json" };
import { optionsSchema, parseOptions } from "../api/options.ts";
import { FORMAT_NAMES, FORMATS, type FormatName } from "../formats/formats.ts";
import type { ExtractOptions } from "../library/options.ts";

export const STANDARD_STREAM = "-";

export interface Invocation {
  paths: string[];
  format: FormatName;
  out?: string;
  overlay?: string;
  url?: string;
  receipt: boolean;
  /** The file that `options.words` was read from. */
  wordsPath?: string;
  options: ExtractOptions;
}

const EPILOGUE = `
Examples:
  edgetab scan.png --format csv
  edgetab report.pdf --pages 2-4 --out report.xlsx
  edgetab receipts/ --receipt --out results/
  cat photo.jpg | edgetab --overlay grid.png

Exit status: 0 when every file was read, 1 when any was not, 2 for a wrong command.`;

/** The options that the command line words in its own way. */
const OWN_WORDING = ["format", "ocr", "password"];

function program(): Command {
  const command = new Command("edgetab")
    .description("Extracts the tables in images and PDFs.")
    .argument("[file...]", "Files or folders. Standard input is - or no file at all.")
    .addOption(
      new Option("-f, --format <name>", "As the extension of --out, or else JSON.").choices(
        FORMAT_NAMES,
      ),
    )
    .option("-o, --out <path>", "A file for all results, or a folder/ for one each.")
    .option("--overlay <path>", "Draws the grid on the input: to a PNG file, or into a folder/.")
    .option("--receipt", "Reads each file as a receipt.", false)
    .option("--no-ocr", "Gives the structure only, without text.")
    .option("--words <path>", "Your own words in place of OCR: JSON, hOCR or Tesseract's TSV.")
    .option("--url <url>", "Sends the files to this deployment, with the key in EDGETAB_KEY.");
  const { properties = {} } = z.toJSONSchema(optionsSchema, { io: "input" });
  for (const [name, schema] of Object.entries(properties)) {
    if (OWN_WORDING.includes(name)) continue;
    const { description, enum: choices } = schema as { description: string; enum?: string[] };
    command.option(`--${name} <${choices?.join("|") ?? "value"}>`, description);
  }
  return command
    .addOption(new Option("--password <text>", "Opens a locked PDF.").env("EDGETAB_PASSWORD"))
    .version(manifest.version, "-V, --version", "Prints the version.")
    .helpOption("-h, --help", "Prints this help.")
    .addHelpText("after", EPILOGUE)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error/, "edgetab")) })
    .exitOverride();
}

export function parseCommand(argv: string[]): Invocation {
  const command = program().parse(argv);
  if (command.args.length === 0 && process.stdin.isTTY) command.help({ error: true });
  const { format, out, overlay, url, receipt, ocr, words, ...given } = command.opts();
  const options = parseOptions(
    new URLSearchParams(),
    Object.entries({ ...given, ocr: ocr ? "on" : "off" }),
  );
  if (receipt && !ocr) throw new Error("A receipt is read from its text. Leave out --no-ocr.");
  if (url !== undefined && !z.url({ protocol: /^https?$/ }).safeParse(url).success)
    throw new Error(`--url is "${url}", but must start with http:// or https://.`);
  const extension = extname(out ?? "")
    .slice(1)
    .toLowerCase();
  return {
    paths: command.args.length > 0 ? command.args : [STANDARD_STREAM],
    format: format ?? FORMAT_NAMES.find((name) => FORMATS[name].extension === extension) ?? "json",
    out: out === STANDARD_STREAM ? undefined : out,
    overlay,
    url,
    receipt,
    wordsPath: words,
    options: { ...options, words: words && readFileSync(words, "utf8") },
  };
}
