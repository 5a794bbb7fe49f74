// Who is served. docs/security.md has the rules as a table.
import type { Context, MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { timingSafeEqual } from "hono/utils/buffer";
import { Problem } from "../problem.ts";
import { type AppEnv, type Settings, settingsOf } from "./env.ts";
import { checkRate } from "./rate-limit.ts";
import { checkChallenge } from "./turnstile.ts";

export interface Caller {
  /** Callers of different names share no cache entries. It may hold a key. */
  name: string;
  /** Set when the caller must still pass Turnstile, whose token comes with the body. */
  challenge?(token: unknown): Promise<void>;
}

const LOOPBACK = /^(127(\.\d+){3}|\[?::1\]?|localhost)$/;

const isListed = (origin: string, { ALLOWED_ORIGINS }: Settings): boolean =>
  ALLOWED_ORIGINS.includes(origin) || ALLOWED_ORIGINS.includes("*");

/** Over plain HTTP the name proves nothing: any site can point its own at a local server. */
function isOwn(origin: string, url: URL): boolean {
  return origin === url.origin && (url.protocol === "https:" || LOOPBACK.test(url.hostname));
}

/** Looks only at the headers, so a refused request costs no memory. */
export async function admit({ req, env }: Context<AppEnv>, settings: Settings): Promise<Caller> {
  const { API_KEYS, ALLOWED_ORIGINS, OPEN_ACCESS, TURNSTILE_SECRET } = settings;
  const origin = req.header("Origin");
  const listed = origin !== undefined && isListed(origin, settings);
  if (API_KEYS.length > 0) {
    const given = /^Bearer +(\S+)$/i.exec(req.header("Authorization") ?? "")?.[1];
    const matches = await Promise.all(API_KEYS.map((key) => timingSafeEqual(key, given ?? "")));
    if (matches.includes(true)) return { name: `key ${given}` };
    // Anyone can forge an origin, so alone it never stands in for a key.
    if (given !== undefined || !listed || !TURNSTILE_SECRET) {
      throw new Problem(
        "unauthorized",
        "Send one of this deployment's keys as Authorization: Bearer <key>.",
      );
    }
  } else if (!OPEN_ACCESS && ALLOWED_ORIGINS.length === 0) {
    throw new Problem(
      "not_configured",
      "This deployment has no access setting. Set the secret API_KEYS (npx wrangler secret put API_KEYS), list your sites in ALLOWED_ORIGINS, or set OPEN_ACCESS to true to serve anyone.",
    );
  } else if (origin === undefined ? !OPEN_ACCESS : !listed && !isOwn(origin, new URL(req.url))) {
    throw new Problem(
      "unauthorized",
      "The request's Origin is not one that this deployment serves. Add the site to ALLOWED_ORIGINS, or set API_KEYS for programs.",
    );
  }
  // Cloudflare sets this header, so it names a loopback address only under `npm start`.
  const address = req.header("CF-Connecting-IP");
  if (!(OPEN_ACCESS && LOOPBACK.test(address ?? ""))) await checkRate(env.RATE_LIMIT, address);
  return {
    name: `origin ${origin ?? ""}`,
    ...(TURNSTILE_SECRET && { challenge: (token) => checkChallenge(token, address, settings) }),
  };
}

const allowListed = cors({
  origin: (origin, { env }) => (isListed(origin, settingsOf(env)) ? origin : null),
  allowMethods: ["GET", "POST"],
  allowHeaders: ["Authorization", "Cache-Control", "Content-Type"],
  exposeHeaders: [
    "Content-Disposition",
    "Retry-After",
    "X-Cache",
    "X-OCR-Engine",
    "X-Request-Id",
    "X-Table-Count",
  ],
  maxAge: 3600,
});

/** Lets the listed sites' pages read answers and errors. Other callers are spared its cost. */
export const crossOrigin: MiddlewareHandler<AppEnv> = (context, next) =>
  context.req.header("Origin") || context.req.method === "OPTIONS"
    ? allowListed(context, next)
    : next();
