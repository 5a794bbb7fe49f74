import * as z from "zod/mini";
import { SCOPES } from "../extract-page.ts";
import { FORMAT_NAMES } from "../formats/formats.ts";
import { Problem } from "../problem.ts";
import { ENGINES } from "../structure/recognise.ts";
import { validate } from "../validate.ts";

function isLocale(tag: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag).length > 0;
  } catch {
    return false;
  }
}

const option = <T extends z.ZodMiniType>(schema: T, description: string): T =>
  schema.check(z.describe(description));

/** A password in an address would end up in logs and histories. */
export const BODY_ONLY = ["password"];

export const optionsSchema = z.strictObject({
  format: option(z.optional(z.enum(FORMAT_NAMES)), "The answer's format. `Accept` works too."),
  scope: option(
    z._default(z.enum(SCOPES), "auto"),
    "`table`: the image is one cropped table. `page`: find the tables on it. `auto` tells which.",
  ),
  ocr: option(
    z._default(z.enum(["on", "off"]), "on"),
    "`off` gives the structure only, with `text: null`.",
  ),
  engine: option(
    z._default(z.enum(ENGINES), "auto"),
    "`regions` finds the cells of a fully ruled table by flood fill. `auto` chooses.",
  ),
  pages: option(
    z.optional(
      z
        .string()
        .check(
          z.maxLength(1000),
          z.regex(/^ *\d+( *- *\d+)?( *, *\d+( *- *\d+)?)* *$/, "expected pages as 1-3,5"),
        ),
    ),
    "The pages of a PDF or TIFF to read, as `1-3,5`. All of them by default.",
  ),
  join: option(
    z._default(z.enum(["off", "pages"]), "off"),
    "`pages` joins a table that continues over pages, and drops its repeated headers.",
  ),
  table: option(
    z.optional(
      z.pipe(
        z.string().check(z.regex(/^[1-9]\d{0,5}$/, "expected a number from 1")),
        z.transform(Number),
      ),
    ),
    "Picks one of the tables found, counted from 1 across pages.",
  ),
  include: option(
    z.optional(z.enum(["words"])),
    "`words` adds `pages[].words`: all text, also outside the tables.",
  ),
  locale: option(
    z.optional(z.string().check(z.refine(isLocale, "expected a language tag such as en-GB"))),
    "As `en-GB`. Settles what the print leaves open: `10/01/14`, `1.234`, `$`.",
  ),
  password: option(z.optional(z.string().check(z.maxLength(1000))), "Opens a locked PDF."),
});

export type Options = z.infer<typeof optionsSchema>;
export type Field = [name: string, value: unknown];

/** A blank option, as a form sends, counts as not given. */
export function parseOptions(query: URLSearchParams, body: Field[]): Options {
  const secret = BODY_ONLY.find((name) => query.has(name));
  if (secret) {
    throw new Problem(
      "bad_option",
      `Addresses get logged, so send ${secret} in the body: as a form field or a JSON key.`,
    );
  }
  const options = new Map<string, unknown>();
  for (const [name, raw] of [...query, ...body]) {
    const value = typeof raw === "number" ? String(raw) : raw;
    if ((value === "" || value === null) && Object.hasOwn(optionsSchema.shape, name)) continue;
    if (options.has(name) && options.get(name) !== value) {
      throw new Problem(
        "bad_option",
        `The option ${name} is given twice with different values. Give it once.`,
      );
    }
    options.set(name, value);
  }
  return validate(optionsSchema, Object.fromEntries(options), "bad_option", "options");
}
