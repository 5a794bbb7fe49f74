const quantile = (times: number[], share: number): number =>
  Number(times.toSorted((a, b) => a - b)[Math.floor(share * times.length)].toFixed(1));

/** Milliseconds by name, in the order first timed. */
export class Timings {
  readonly #times = new Map<string, number[]>();

  async time(name: string, work: () => unknown, rounds = 1): Promise<void> {
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      await work();
      this.#times.set(name, [...(this.#times.get(name) ?? []), performance.now() - start]);
    }
  }

  print(title: string): void {
    const rows = [...this.#times].map(([name, times]) => [
      name,
      { median: quantile(times, 0.5), p95: quantile(times, 0.95), runs: times.length },
    ]);
    console.log(title);
    console.table(Object.fromEntries(rows));
  }
}
