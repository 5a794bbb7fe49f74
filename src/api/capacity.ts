import { Problem } from "../problem.ts";

const POLL_MS = 15;

/**
 * Bounds what the requests of one isolate hold together. A semaphore would be unsafe in workerd,
 * which cancels a request that waits only on another's promise and may skip `finally` after a
 * disconnect. So each waiter polls on its own timer, and leases expire.
 */
export class Capacity {
  readonly #leases = new Set<{ size: number; expires: number }>();
  readonly #limits: { total: number; waitMs: number; leaseMs: number };

  constructor(limits: { total: number; waitMs: number; leaseMs: number }) {
    this.#limits = limits;
  }

  async hold<T>(size: number, work: () => Promise<T>): Promise<T> {
    const { total, waitMs, leaseMs } = this.#limits;
    const givesUp = Date.now() + waitMs;
    while (this.#used() + Math.min(size, total) > total) {
      if (Date.now() >= givesUp)
        throw new Problem("busy", "The service is at its capacity. Try again shortly.");
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    const lease = { size, expires: Date.now() + leaseMs };
    this.#leases.add(lease);
    try {
      return await work();
    } finally {
      this.#leases.delete(lease);
    }
  }

  #used(): number {
    let used = 0;
    for (const lease of this.#leases) {
      if (lease.expires > Date.now()) used += lease.size;
      else this.#leases.delete(lease);
    }
    return used;
  }
}
