// After a trap a WASM instance may be corrupt, and onnxruntime-web can be started only once in an
// isolate, whether or not that worked. So the cure for both is a new isolate.
import { Problem } from "../problem.ts";
import { within } from "./deadline.ts";

const START_MS = 20_000;
/** Lets the failed request's answer and log line leave first. */
const GRACE_MS = 500;
const REFUSE_MS = 5000;

type Lifetime = Pick<ExecutionContext, "waitUntil">;

let refusesUntil = 0;

function retire(lifetime: Lifetime): void {
  refusesUntil = Date.now() + REFUSE_MS;
  lifetime.waitUntil(
    new Promise((resolve) => setTimeout(resolve, GRACE_MS)).then(async () => {
      // workerd has this, but its published types do not.
      const workers: object = await import("cloudflare:workers");
      (workers as { abortIsolate(reason: string): void }).abortIsolate("A WASM library failed");
    }),
  );
}

/** Emscripten's C++ exceptions, such as a failed allocation, come out as bare numbers. */
function isTrap(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || typeof error === "number";
}

export async function retireOnTrap<T>(lifetime: Lifetime, work: () => Promise<T>): Promise<T> {
  if (Date.now() < refusesUntil)
    throw new Problem("busy", "The service is restarting. Try again shortly.");
  try {
    return await work();
  } catch (error) {
    if (isTrap(error)) retire(lifetime);
    throw error;
  }
}

/** A start-up never ends if the request that began it was cut off, so that counts as a failure. */
export async function startOrRetire<T>(lifetime: Lifetime, start: () => Promise<T>): Promise<T> {
  try {
    return await within(START_MS, start(), () => new Error("The start-up did not end"));
  } catch (error) {
    retire(lifetime);
    throw error;
  }
}
