import * as z from "zod/mini";
import { FORMAT_NAMES } from "../formats/formats.ts";
import { Problem } from "../problem.ts";
import { ENGINES } from "../structure/recognise.ts";
import { validate } from "../validate.ts";

const optionsSchema = z.strictObject({
  format: z.optional(z.enum(FORMAT_NAMES)),
  scope: z._default(
    z.enum(["auto", "table"], "send one cropped table, with scope auto or table"),
    "auto",
  ),
  ocr: z._default(z.enum(["on", "off"]), "on"),
  include: z.optional(z.enum(["words"])),
  engine: z._default(z.enum(ENGINES), "auto"),
  table: z.optional(
    z.pipe(
      z.string().check(z.regex(/^[1-9]\d{0,5}$/, "expected a number from 1")),
      z.transform(Number),
    ),
  ),
});

export type Options = z.infer<typeof optionsSchema>;

/** Options from the query and the body together. A blank one, as a form sends, counts as not given. */
export function parseOptions(given: [name: string, value: unknown][]): Options {
  const options = new Map<string, unknown>();
  for (const [name, raw] of given) {
    const value = typeof raw === "number" ? String(raw) : raw;
    if ((value === "" || value === null) && name in optionsSchema.shape) continue;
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
