import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Share } from "./capacity.ts";
import { within } from "./deadline.ts";

/** Time is counted in ticks, which stand still while other requests' work holds the CPU. */
const TICK_MS = 500;
const STALLED_MS = 10_000;
/** An upload that has taken this long gives way when others wait for room. */
const SLOW_MS = 5000;
/** Up to here a body of unknown length is taken for a small one, and needs no room for the limit. */
const SMALL_BYTES = 2 ** 19;

function tooLarge(): Problem {
  return new Problem(
    "body_too_large",
    `The request is larger than ${LIMITS.bodyBytes / 2 ** 20} MiB. Send a smaller file.`,
  );
}

/** The share grows with the bytes that arrive, so a length that is only announced takes no room. */
export async function readBody(request: Request, share: Share): Promise<Uint8Array<ArrayBuffer>> {
  const announced = Number(request.headers.get("Content-Length"));
  if (announced > LIMITS.bodyBytes) throw tooLarge();
  let body = new Uint8Array();
  if (!request.body) return body;
  const reader: ReadableStreamDefaultReader<Uint8Array> = request.body.getReader();
  let [length, silentMs, sendingMs, growing] = [0, 0, 0, false];
  let refusal: Problem | undefined;

  const watch = setInterval(() => {
    if (growing) return;
    silentMs += TICK_MS;
    sendingMs += TICK_MS;
    if (silentMs >= STALLED_MS) {
      const detail = `Nothing of the upload arrived for ${STALLED_MS / 1000} seconds. Send it again.`;
      refusal = new Problem("request_timeout", detail);
    } else if (sendingMs >= SLOW_MS && length > 0 && share.crowded()) {
      const detail = "The service is at its capacity, so this slow upload gave way. Try again.";
      refusal = new Problem("busy", detail);
    }
    if (refusal) reader.cancel().catch(() => {});
  }, TICK_MS);

  const brokenOff = (): never => {
    throw refusal ?? new Problem("bad_request", "The upload broke off. Send it again.");
  };
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(brokenOff);
      if (refusal) throw refusal;
      if (done) return body.subarray(0, length);
      const needed = length + value.length;
      if (needed > LIMITS.bodyBytes) throw tooLarge();
      if (needed > body.length) {
        const unknown = needed <= SMALL_BYTES ? SMALL_BYTES : LIMITS.bodyBytes;
        const final = announced >= needed ? announced : unknown;
        const size = Math.min(2 * needed, final);
        growing = true;
        await share.grow(size, final);
        growing = false;
        body = new Uint8Array(body.buffer.transfer(size));
      }
      body.set(value, length);
      [length, silentMs] = [needed, 0];
    }
  } finally {
    clearInterval(watch);
    reader.releaseLock();
  }
}

/** An answer in the middle of an upload can reset the connection before the caller has read it. */
export async function discardRest({ body }: Request): Promise<void> {
  const discard = async (): Promise<void> => {
    let length = 0;
    for await (const chunk of body ?? []) {
      length += chunk.length;
      if (length > LIMITS.bodyBytes) return;
    }
  };
  await within(SLOW_MS, discard(), () => new Error("Still sending")).catch(() => {});
}
