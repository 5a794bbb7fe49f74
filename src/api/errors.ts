import type { Context } from "hono";
import * as z from "zod/mini";
import { PROBLEMS, Problem, type ProblemCode } from "../problem.ts";

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]),
  detail: z.string().check(z.describe("The cause and the cure.")),
  page: z.optional(z.int().check(z.describe("The page at fault."))),
  pageCount: z.optional(z.int()),
  maxPages: z.optional(z.int()),
});

const HEADERS: Partial<Record<ProblemCode, Record<string, string>>> = {
  unauthorized: { "WWW-Authenticate": "Bearer" },
  rate_limited: { "Retry-After": "60" },
  busy: { "Retry-After": "2" },
  not_configured: { "Retry-After": "300" },
};
/** A detail may quote the request. */
const MAX_DETAIL = 500;

/** Only a Problem's message is safe to show. */
export function asProblem(error: Error): Problem {
  return error instanceof Problem
    ? error
    : new Problem("internal", "The request failed inside the service. Try again.", {
        cause: error,
      });
}

/** RFC 9457. */
export function problemResponse(error: Error, context: Context): Response {
  const { code, message, facts } = asProblem(error);
  const { status, title } = PROBLEMS[code];
  const detail = message.slice(0, MAX_DETAIL);
  const body: z.infer<typeof problemSchema> = {
    type: `urn:edgetab:problem:${code}`,
    title,
    status,
    code,
    detail,
    ...facts,
  };
  return context.body(JSON.stringify(body), status, {
    "Content-Type": "application/problem+json",
    ...HEADERS[code],
  });
}
