import type { Context, Handler } from "hono";
import { extractTables, type Job, type Runtime } from "../extract.ts";
import { filesThrough, workingPixelsOf } from "../file/service.ts";
import { jobOf } from "../job.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Extraction } from "../table.ts";
import { admit, type Caller } from "./access.ts";
import { answer } from "./answer.ts";
import { discardRest, readBody } from "./body.ts";
import { cacheEntry, cacheKey } from "./cache.ts";
import { Capacity } from "./capacity.ts";
import { within } from "./deadline.ts";
import { type AppEnv, settingsOf } from "./env.ts";
import { retireOnTrap, startOrRetire } from "./recovery.ts";
import { readerFor } from "./services.ts";
import { parseUpload } from "./upload.ts";

/** The version is known without loading the network, which a cache hit never needs. */
export interface Model {
  version: string;
  load: Runtime["network"];
}

/** The largest request leaves a quarter as much again for small ones beside it. */
const HEADROOM = 1.25;
/** What even the smallest job is charged, which bounds their number. */
const MIN_PIXELS = LIMITS.workingPixels / 16;
/** Frees the place of work that waits for something that never comes. */
const WORK_MS = 10 * 60_000;

/** The handlers of the two upload routes, which share one isolate's room. */
export function extractionHandlers(model: Model): Record<"tables" | "receipts", Handler<AppEnv>> {
  const bytes = new Capacity(HEADROOM * LIMITS.bodyBytes);
  const pixels = new Capacity(HEADROOM * LIMITS.workingPixels);

  function extract({ env, executionCtx }: Context<AppEnv>, job: Job): Promise<Extraction> {
    const size = Math.max(MIN_PIXELS, workingPixelsOf(job.file));
    const runtime = {
      ...filesThrough(env.RASTER),
      network: () => startOrRetire(executionCtx, model.load),
    };
    return pixels.hold(async (share) => {
      await share.grow(size);
      return within(
        WORK_MS,
        retireOnTrap(executionCtx, () => extractTables(job, runtime)),
        () => new Problem("internal", "The work did not end. Try again, or send fewer pages."),
      );
    });
  }

  async function recall(context: Context<AppEnv>, job: Job, caller: Caller): Promise<Extraction> {
    const seconds = settingsOf(context.env).CACHE_TTL_SECONDS;
    if (seconds === 0 || /\bno-store\b/i.test(context.req.header("Cache-Control") ?? "")) {
      context.header("X-Cache", "bypass");
      return extract(context, job);
    }
    const key = await cacheKey(job, model.version, caller.name);
    const entry = cacheEntry(context.env.CACHE, key, context.var.edgetabRequestId);
    const cached = await entry.read();
    context.header("X-Cache", cached ? "hit" : "miss");
    if (cached) return cached;
    const extraction = await extract(context, job);
    context.executionCtx.waitUntil(entry.write(extraction, seconds));
    return extraction;
  }

  const handler =
    (receipt: boolean): Handler<AppEnv> =>
    async (context) => {
      const caller = await admit(context, settingsOf(context.env));
      const request = context.req.raw;
      return bytes
        .hold(async (share) => {
          const upload = await parseUpload(request, await readBody(request, share));
          await caller.challenge?.(upload.token);
          const job = await jobOf(upload, receipt, () =>
            readerFor(context.env, settingsOf(context.env)),
          );
          return answer(context, await recall(context, job, caller), upload);
        })
        .catch(async (error: unknown) => {
          if (request.bodyUsed) await discardRest(request);
          throw error;
        });
    };
  return { tables: handler(false), receipts: handler(true) };
}
