import * as z from "zod/mini";
import { Problem } from "../problem.ts";
import type { Settings } from "./env.ts";

/** The field that Turnstile's widget adds to its form. */
export const TOKEN_FIELD = "cf-turnstile-response";
const MAX_TOKEN_LENGTH = 2048;
const TIMEOUT_MS = 5000;

const verdictSchema = z.object({
  success: z.boolean(),
  "error-codes": z._default(z.array(z.string()), []),
});

/** Anything but Cloudflare's yes is a refusal. */
export async function checkChallenge(
  token: unknown,
  address: string | undefined,
  { TURNSTILE_SECRET: secret, TURNSTILE_URL: url }: Settings,
): Promise<void> {
  const failed = new Problem(
    "challenge_failed",
    `Pass the Turnstile challenge, and send its token as the field ${TOKEN_FIELD}. A token works once.`,
  );
  if (typeof token !== "string" || token === "" || token.length > MAX_TOKEN_LENGTH) throw failed;
  const verdict = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ secret, response: token, remoteip: address }),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
    .then(async (response) => verdictSchema.parse(await response.json()))
    .catch((cause: unknown) => {
      throw new Problem("busy", "Turnstile did not answer. Try again shortly.", { cause });
    });
  if (verdict["error-codes"].includes("invalid-input-secret"))
    throw new Problem(
      "not_configured",
      "Turnstile refuses TURNSTILE_SECRET. Set the widget's own.",
    );
  if (!verdict.success) throw failed;
}
