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
  const result = schema.safeParse(data, { error: localeError });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new Problem(code, `${[subject, ...path].join(".")}: ${message}`);
}
