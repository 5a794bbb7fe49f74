import type { MiddlewareHandler } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import { Problem } from "../problem.ts";
import { type AppEnv, settingsOf } from "./env.ts";

/** Keys, once set, are always required. A deployment that has said nothing does no work. */
export const access: MiddlewareHandler<AppEnv> = async (context, next) => {
  const settings = settingsOf(context.env);
  const keys = settings.API_KEYS.split(/[\s,]+/).filter((key) => key !== "");
  if (keys.length === 0 && !settings.OPEN_ACCESS) {
    throw new Problem(
      "not_configured",
      "This deployment has no access setting. Set the secret API_KEYS (npx wrangler secret put API_KEYS), or set OPEN_ACCESS to true to serve anyone.",
    );
  }
  const given = /^Bearer +(\S+)$/i.exec(context.req.header("Authorization") ?? "")?.[1] ?? "";
  const matches = await Promise.all(keys.map((key) => timingSafeEqual(key, given)));
  if (keys.length > 0 && !matches.includes(true)) {
    throw new Problem(
      "unauthorized",
      "Send one of this deployment's keys as Authorization: Bearer <key>.",
    );
  }
  context.set("settings", settings);
  context.set("caller", keys.length > 0 ? given : "");
  await next();
};
