import { type Context, Hono } from "hono";
import { accepts } from "hono/accepts";
import { bodyLimit } from "hono/body-limit";
import { extractTables, type Job, type Runtime } from "../extract.ts";
import { filesThrough, workingPixelsOf } from "../file/service.ts";
import { FORMAT_NAMES, FORMATS, type FormatName } from "../formats/formats.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Extraction } from "../table.ts";
import { access } from "./access.ts";
import { cacheKey, readCache, writeCache } from "./cache.ts";
import { Capacity } from "./capacity.ts";
import type { AppEnv } from "./env.ts";
import { problemResponse } from "./errors.ts";
import { readerFor } from "./services.ts";
import { readUpload } from "./upload.ts";

/** The version is known without loading the network, which a cache hit never needs. */
export interface Model {
  version: string;
  load: Runtime["network"];
}

const QUEUE = { waitMs: 15_000, leaseMs: 60_000 };

export function createApp(model: Model): Hono<AppEnv> {
  const bodies = new Capacity({ total: 1.25 * LIMITS.bodyBytes, ...QUEUE });
  const pixels = new Capacity({ total: 1.25 * LIMITS.workingPixels, ...QUEUE });

  async function extractOrRecall(context: Context<AppEnv>, job: Job): Promise<Extraction> {
    const size = workingPixelsOf(job.file);
    const extract = (): Promise<Extraction> =>
      pixels.hold(size, () =>
        extractTables(job, { ...filesThrough(context.env.RASTER), network: model.load }),
      );
    const seconds = context.var.settings.CACHE_TTL_SECONDS;
    if (seconds === 0 || /\bno-store\b/i.test(context.req.header("Cache-Control") ?? "")) {
      context.header("X-Cache", "bypass");
      return extract();
    }
    const key = await cacheKey(job, model.version, context.var.caller);
    const cached = await readCache(context.env.CACHE, key);
    context.header("X-Cache", cached ? "hit" : "miss");
    if (cached) return cached;
    const extraction = await extract();
    context.executionCtx.waitUntil(writeCache(context.env.CACHE, key, extraction, seconds));
    return extraction;
  }

  const app = new Hono<AppEnv>();
  app.use(async (context, next) => {
    context.set("requestId", crypto.randomUUID());
    context.header("X-Request-Id", context.var.requestId);
    context.header("X-Content-Type-Options", "nosniff");
    await next();
  });

  app.get("/v1/health", (context) => context.json({ status: "ok", model: model.version }));

  for (const [path, receipt] of [
    ["/v1/tables", false],
    ["/v1/receipts", true],
  ] as const) {
    app.post(
      path,
      access,
      (context, next) => {
        const bytes = Number(context.req.header("Content-Length") ?? LIMITS.bodyBytes);
        return bytes > LIMITS.bodyBytes ? refuseBody() : bodies.hold(bytes, next);
      },
      bodyLimit({ maxSize: LIMITS.bodyBytes, onError: refuseBody }),
      async (context) => {
        const { file, words, options } = await readUpload(context.req.raw);
        const { format, table, ocr, include, ...others } = options;
        if (receipt && ocr === "off")
          throw new Problem(
            "bad_option",
            "A receipt is read from its text. Leave out ocr=off, or use /v1/tables.",
          );
        const text =
          ocr === "off" ? null : (words ?? (await readerFor(context.env, context.var.settings)));
        const extraction = await extractOrRecall(context, {
          ...others,
          file,
          text,
          includeWords: include === "words",
          receipt,
        });
        const tables = pickTable(extraction, table);
        const {
          type,
          write,
        }: {
          type: string;
          write(extraction: Extraction, locale?: string): string | Promise<Uint8Array<ArrayBuffer>>;
        } = FORMATS[format ?? acceptedFormat(context)];
        return context.body(await write({ ...extraction, tables }, options.locale), 200, {
          "Content-Type": /^text\/[^;]*$/.test(type) ? `${type}; charset=utf-8` : type,
          "X-Table-Count": String(tables.length),
          ...(extraction.ocr ? { "X-OCR-Engine": extraction.ocr } : {}),
        });
      },
    );
  }

  app.notFound(() => {
    throw new Problem("not_found", "There is nothing here. POST an image to /v1/tables.");
  });
  app.onError(problemResponse);
  return app;
}

function refuseBody(): never {
  throw new Problem(
    "body_too_large",
    `The request is larger than ${LIMITS.bodyBytes / 2 ** 20} MiB. Send a smaller file.`,
  );
}

function pickTable({ tables }: Extraction, number: number | undefined): Extraction["tables"] {
  if (number === undefined) return tables;
  if (number <= tables.length) return [tables[number - 1]];
  throw new Problem(
    "no_such_table",
    `There is no table ${number}: ${tables.length} found. Ask for one of those.`,
  );
}

function acceptedFormat(context: Context): FormatName {
  const supports = FORMAT_NAMES.map((name) => FORMATS[name].type.split(";")[0]);
  return FORMAT_NAMES[
    supports.indexOf(accepts(context, { header: "Accept", supports, default: "application/json" }))
  ];
}
