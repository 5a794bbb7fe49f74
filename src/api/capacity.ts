import { Problem } from "../problem.ts";

const POLL_MS = 15;
const WAIT_MS = 15_000;
const MAX_WAITING = 256;
const RENEW_MS = 250;
/** A lease that others have seen go unrenewed for this long belongs to a cancelled request. */
const LAPSE_MS = 2000;

interface Lease {
  held: number;
  /** The room that it waits for, or 0. */
  wanted: number;
  renewed: number;
}

export interface Share {
  /**
   * Grows the share to `size`, once there is room for the `final` size that it may reach. So the
   * share that grew last can always finish, and half-grown ones cannot block each other.
   */
  grow(size: number, final?: number): Promise<void>;
  /** Whether anyone waits for room. */
  crowded(): boolean;
}

/**
 * Bounds what the requests of one isolate hold together. A semaphore would be unsafe in workerd,
 * which cancels a request that waits only on another's promise and may skip `finally` after a
 * disconnect. So each waiter polls on its own timer, and a lease lasts only while its request's
 * timers run.
 */
export class Capacity {
  readonly #total: number;
  /** Oldest first. */
  readonly #leases = new Set<Lease>();
  /** Runs only while someone polls: long CPU work holds up renewals, and must not count. */
  #clock = 0;
  #polled = 0;

  constructor(total: number) {
    this.#total = total;
  }

  /** The share starts empty, and is given back when `work` ends. */
  async hold<T>(work: (share: Share) => Promise<T>): Promise<T> {
    const lease = { held: 0, wanted: 0, renewed: 0 };
    const renew = (): void => {
      lease.renewed = this.#clock;
      this.#leases.add(lease);
    };
    renew();
    const timer = setInterval(renew, RENEW_MS);
    try {
      return await work({
        grow: (size, final = size) => this.#grow(lease, size, final),
        crowded: () => this.#waiting().length > 0,
      });
    } finally {
      clearInterval(timer);
      this.#leases.delete(lease);
    }
  }

  async #grow(lease: Lease, size: number, final: number): Promise<void> {
    const givesUp = Date.now() + WAIT_MS;
    lease.wanted = final - lease.held;
    while (!this.#admits(lease)) {
      if (Date.now() >= givesUp || this.#waiting().indexOf(lease) >= MAX_WAITING)
        throw new Problem("busy", "The service is at its capacity. Try again shortly.");
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    Object.assign(lease, { held: size, wanted: 0 });
  }

  #admits(lease: Lease): boolean {
    this.#dropLapsed();
    const [first] = this.#waiting();
    let [used, overtaking, passed] = [0, 0, false];
    for (const other of this.#leases) {
      used += other.held;
      if (passed) overtaking += other.held;
      passed ||= other === first;
    }
    // Newcomers pass the longest waiter only as far as they leave it room, or large work would starve.
    const ahead = lease.held === 0 && first && first !== lease ? overtaking + first.wanted : 0;
    return Math.max(used, ahead) + lease.wanted <= this.#total;
  }

  #waiting(): Lease[] {
    return [...this.#leases].filter(({ wanted }) => wanted > 0);
  }

  #dropLapsed(): void {
    this.#clock += Math.min(POLL_MS, Date.now() - this.#polled);
    this.#polled = Date.now();
    for (const lease of this.#leases) {
      if (this.#clock - lease.renewed > LAPSE_MS) this.#leases.delete(lease);
    }
  }
}
