import type { Context } from "hono";
import { PROBLEMS, Problem, type ProblemCode } from "../problem.ts";
import type { AppEnv } from "./env.ts";

const HEADERS: Partial<Record<ProblemCode, Record<string, string>>> = {
  unauthorized: { "WWW-Authenticate": "Bearer" },
  busy: { "Retry-After": "2" },
  not_configured: { "Retry-After": "300" },
};

/** RFC 9457. Only a Problem's message reaches the caller. */
export function problemResponse(error: Error, context: Context<AppEnv>): Response {
  const { code, message, cause, facts } =
    error instanceof Problem
      ? error
      : new Problem("internal", "The request failed inside the service. Try again.", {
          cause: error,
        });
  const { status, title } = PROBLEMS[code];
  if (status >= 500 && cause instanceof Error) {
    console.error({
      requestId: context.get("requestId"),
      code,
      error: cause.stack ?? cause.message,
    });
  }
  const body = JSON.stringify({
    type: `urn:edgetab:problem:${code}`,
    title,
    status,
    code,
    detail: message,
    ...facts,
  });
  return context.body(body, status, {
    "Content-Type": "application/problem+json",
    ...HEADERS[code],
  });
}
