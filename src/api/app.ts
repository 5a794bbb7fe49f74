import { type Context, Hono, type MiddlewareHandler } from "hono";
import { Problem } from "../problem.ts";
import { crossOrigin } from "./access.ts";
import type { AppEnv } from "./env.ts";
import { problemResponse } from "./errors.ts";
import { extractionHandlers, type Model } from "./extraction.ts";
import { logRequest } from "./log.ts";
import { describeApi } from "./openapi.ts";

function setHeaders(context: Context<AppEnv>): void {
  context.set("edgetabRequestId", crypto.randomUUID());
  context.header("X-Request-Id", context.var.edgetabRequestId);
  context.header("Cache-Control", "no-store");
  context.header("X-Content-Type-Options", "nosniff");
  // A form's answer opens as a page of this origin, with the upload's text in it.
  context.header("Content-Security-Policy", "default-src 'none'");
}

const headers: MiddlewareHandler<AppEnv> = (context, next) => {
  setHeaders(context);
  return next();
};

/** Middleware is bound to each route, so that mounting this in another app leaves its routes alone. */
export function createApp(model: Model): Hono<AppEnv> {
  const { tables, receipts } = extractionHandlers(model);
  const [get, post] = ["GET", "POST"].map((method) => [method, "OPTIONS"]);
  return new Hono<AppEnv>()
    .on(post, "/v1/tables", headers, crossOrigin, logRequest, tables)
    .on(post, "/v1/receipts", headers, crossOrigin, logRequest, receipts)
    .on(get, "/v1/health", headers, crossOrigin, (context) =>
      context.json({ status: "ok", model: model.version }),
    )
    .on(get, "/openapi.json", headers, crossOrigin, (context) =>
      context.json(describeApi(new URL(".", context.req.url).href.slice(0, -1))),
    )
    .notFound((context) => {
      setHeaders(context);
      const detail = "There is nothing here. POST a file to /v1/tables or /v1/receipts.";
      return problemResponse(new Problem("not_found", detail), context);
    })
    .onError(problemResponse);
}
