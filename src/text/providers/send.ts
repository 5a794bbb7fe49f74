import { LIMITS } from "../../limits.ts";
import { Problem } from "../../problem.ts";
import type { Provider } from "./provider.ts";

const ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 200;
/** Stands for a connection that failed or broke. */
const NO_ANSWER = 0;
const WORTH_RETRYING = [NO_ANSWER, 408, 429, 500, 502, 503, 504];

interface Outcome {
  status: number;
  reply?: unknown;
  retryAfter?: string | null;
}

/** The service's JSON reply. Its own error texts are never passed on, since they can quote the key. */
export async function send(
  provider: Provider,
  build: () => Request | Promise<Request>,
  timeoutMs: number,
): Promise<unknown> {
  const deadline = Date.now() + timeoutMs;
  const signal = AbortSignal.timeout(timeoutMs);
  for (let attempt = 1; ; attempt++) {
    const { reply, retryAfter, ...outcome } = await exchange(build, signal);
    const status = provider.statusOf?.(outcome.status, reply) ?? outcome.status;
    if (signal.aborted)
      throw new Problem(
        "ocr_timeout",
        `The OCR service did not answer within ${timeoutMs} ms. Try again.`,
      );
    if (status >= 200 && status < 300) return reply;
    const wait = delayOf(retryAfter) ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (1 + Math.random());
    if (!WORTH_RETRYING.includes(status) || attempt === ATTEMPTS || Date.now() + wait >= deadline) {
      const cause = status === NO_ANSWER ? "could not be reached" : `answered ${status}`;
      const cure =
        status === 429
          ? "It is throttling this deployment; try again later."
          : "Check OCR_URL and OCR_KEY, or try again.";
      throw new Problem("ocr_failed", `The OCR service ${cause}. ${cure}`);
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

async function exchange(
  build: () => Request | Promise<Request>,
  signal: AbortSignal,
): Promise<Outcome> {
  try {
    // Following a redirect would hand the image and the key to another host.
    const response = await fetch(await build(), { signal, redirect: "manual" });
    const reply = await boundedJson(response).catch(() => undefined);
    return { status: response.status, reply, retryAfter: response.headers.get("Retry-After") };
  } catch (error) {
    if (error instanceof Problem) throw error;
    return { status: NO_ANSWER };
  }
}

/** Milliseconds, from either form of Retry-After. */
function delayOf(header: string | null | undefined): number | undefined {
  const delay = /^\d+$/.test(header ?? "")
    ? 1000 * Number(header)
    : Date.parse(header ?? "") - Date.now();
  return Number.isNaN(delay) ? undefined : Math.max(0, delay);
}

function boundedJson(response: Response): Promise<unknown> {
  let bytes = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > LIMITS.ocrReplyBytes) controller.error(new RangeError("Reply too long"));
      else controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(bounded)).json();
}
