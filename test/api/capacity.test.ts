import { afterEach, describe, expect, test, vi } from "vitest";
import { Random, times } from "../../scripts/synth/random.ts";
import { readBody } from "../../src/api/body.ts";
import { Capacity } from "../../src/api/capacity.ts";

vi.useFakeTimers();
afterEach(() => vi.clearAllTimers());
const pass = vi.advanceTimersByTimeAsync;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Work as an object whose `state` is "waiting", "running", "done" or the code of its refusal. */
function start(capacity, size, ms = 1e9) {
  const job = { state: "waiting" };
  capacity
    .hold(async (share) => {
      await share.grow(size);
      job.state = "running";
      await sleep(ms);
      job.state = "done";
    })
    .catch(({ code }) => Object.assign(job, { state: code }));
  return job;
}

test("work waits for room, and a failure gives its room back", async () => {
  const capacity = new Capacity(10);
  const failing = capacity.hold((share) =>
    share
      .grow(8)
      .then(() => sleep(500))
      .then(() => Promise.reject("broken")),
  );
  const failed = expect(failing).rejects.toBe("broken");
  const second = start(capacity, 3);
  await pass(490);
  expect(second.state).toBe("waiting");
  await Promise.all([failed, pass(50)]);
  expect(second.state).toBe("running");
});

test("long work keeps its room, and those who wait too long or are too many are refused", async () => {
  const capacity = new Capacity(10);
  start(capacity, 10);
  await pass(300_000);
  const first = start(capacity, 1);
  await pass(14_900);
  const others = times(300, () => start(capacity, 1));
  await pass(1);
  expect(others.filter(({ state }) => state === "busy")).toHaveLength(45);
  expect(first.state).toBe("waiting");
  await pass(200);
  expect(first.state).toBe("busy");
});

test("a cancelled request, whose timers stop, loses its room", async () => {
  const capacity = new Capacity(10);
  start(capacity, 10);
  await pass(1);
  vi.clearAllTimers();
  const next = start(capacity, 10);
  await pass(2100);
  expect(next.state).toBe("running");
});

test("work that holds the CPU for a minute does not pass for cancelled", async () => {
  const capacity = new Capacity(10);
  start(capacity, 10);
  vi.setSystemTime(Date.now() + 60_000);
  const next = start(capacity, 10);
  await pass(5000);
  expect(next.state).toBe("waiting");
});

test("small work passes large work that waits, but cannot starve it", async () => {
  const capacity = new Capacity(10);
  start(capacity, 5, 1000);
  const large = start(capacity, 8);
  const small = [];
  setInterval(() => small.push(start(capacity, 1, 450)), 100);
  await pass(900);
  expect([large.state, small[0].state]).toEqual(["waiting", "done"]);
  await pass(200);
  expect(large.state).toBe("running");
});

describe("an upload", () => {
  const MIB = 2 ** 20;

  /** Sends `parts`, each as the milliseconds before it and its bytes. */
  function upload(capacity, announced, parts) {
    const body = ReadableStream.from(
      (async function* () {
        for (const [ms, bytes] of parts)
          yield await sleep(ms).then(() => new Uint8Array(bytes).fill(7));
      })(),
    );
    const headers = announced ? { "Content-Length": announced } : {};
    const request = new Request("http://test", { method: "POST", body, headers, duplex: "half" });
    const outcome = { state: "sending" };
    capacity
      .hold((share) => readBody(request, share))
      .then(
        (bytes) => (bytes.includes(0) ? "garbled" : bytes.length),
        ({ code }) => code,
      )
      .then((state) => Object.assign(outcome, { state }));
    return outcome;
  }
  const trickle = times(100, () => [1000, 1]);

  test("that stalls is refused, while a slow one goes on", async () => {
    const capacity = new Capacity(25 * MIB);
    const stalled = upload(capacity, 100, [
      [0, 50],
      [1e9, 50],
    ]);
    const slow = upload(capacity, 100, trickle);
    await pass(10_100);
    expect(stalled.state).toBe("request_timeout");
    await pass(100_000);
    expect(slow.state).toBe(100);
  });

  test("takes no room for what it only announces", async () => {
    const capacity = new Capacity(25 * MIB);
    times(100, () => upload(capacity, 20 * MIB, trickle));
    await pass(2000);
    const honest = upload(capacity, 20 * MIB, [[0, 20 * MIB]]);
    await pass(1);
    expect(honest.state).toBe(20 * MIB);
  });

  test("that fills the room and then trickles gives way", async () => {
    const capacity = new Capacity(25 * MIB);
    const hog = upload(capacity, 20 * MIB, [[0, 19 * MIB], ...trickle]);
    const [small, large] = [1000, 10 * MIB].map((bytes) => upload(capacity, 0, [[10, bytes]]));
    await pass(100);
    expect([hog.state, small.state, large.state]).toEqual(["sending", 1000, "sending"]);
    await pass(5100);
    expect([hog.state, large.state]).toEqual(["busy", 10 * MIB]);
  });

  test("among others that cannot all fit is never left half done", async () => {
    const [capacity, random] = [new Capacity(25 * MIB), new Random(1)];
    const sizes = times(12, () => random.integer(1, 20));
    const uploads = sizes.map((size) =>
      upload(
        capacity,
        random.chance(0.5) ? size * MIB : 0,
        times(size, () => [random.integer(0, 30), MIB]),
      ),
    );
    await pass(14_000);
    expect(uploads.map(({ state }) => state / MIB)).toEqual(sizes);
  });
});
