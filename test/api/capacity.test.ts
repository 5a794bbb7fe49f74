import { afterEach, expect, test, vi } from "vitest";
import { Capacity } from "../../src/api/capacity.ts";

vi.useFakeTimers();
afterEach(() => vi.clearAllTimers());
const forever = () => new Promise(() => {});

test("work waits for room, and a failure gives its room back", async () => {
  const capacity = new Capacity({ total: 10, waitMs: 1000, leaseMs: 5000 });
  const first = Promise.withResolvers();
  const failed = expect(capacity.hold(8, () => first.promise)).rejects.toBe("broken");
  const second = vi.fn();
  capacity.hold(3, second);
  await vi.advanceTimersByTimeAsync(500);
  expect(second).not.toHaveBeenCalled();
  first.reject("broken");
  await Promise.all([failed, vi.advanceTimersByTimeAsync(50)]);
  expect(second).toHaveBeenCalledOnce();
});

test("a long wait is refused, and an abandoned lease expires", async () => {
  const capacity = new Capacity({ total: 10, waitMs: 1000, leaseMs: 5000 });
  capacity.hold(10, forever);
  const refused = expect(capacity.hold(1, forever)).rejects.toMatchObject({ code: "busy" });
  await Promise.all([refused, vi.advanceTimersByTimeAsync(5001)]);
  expect(await capacity.hold(10, async () => "done")).toBe("done");
});
