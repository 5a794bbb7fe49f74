import type * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import { Problem, type ProblemCode } from "./problem.ts";

const { localeError } = english();

/** Checks data from outside, and names its first fault by its path from `subject`. */
export function validate<T>(
  schema: z.ZodMiniType<T>,
  data: unknown,
  code: ProblemCode,
  subject: string,
): T {
  // A list of all the faults in a long array can take more memory than an isolate has.
  const result = schema.safeParse(data, { error: localeError, ...{ abortEarly: true } });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new Problem(code, `${[subject, ...path].join(".")}: ${message}`);
}

/** A variable that is empty counts as not set. */
export function settingsFrom<T>(schema: z.ZodMiniType<T>, env: object): T {
  const given = Object.entries(env).filter(([, value]) => value !== "");
  return validate(schema, Object.fromEntries(given), "not_configured", "env");
}
