/**
 * Starts a library, and finds the memory that it does not export. `start` must make its instance
 * with `new WebAssembly.Instance` before its first `await`.
 */
export async function withMemory<T>(
  start: () => T | Promise<T>,
): Promise<[library: T, memory: WebAssembly.Memory]> {
  const { Instance } = WebAssembly;
  let exports: unknown[] = [];
  const construct: ProxyHandler<typeof Instance>["construct"] = (own, args) => {
    const instance: WebAssembly.Instance = Reflect.construct(own, args);
    exports = Object.values(instance.exports);
    return instance;
  };
  Reflect.set(WebAssembly, "Instance", new Proxy(Instance, { construct }));
  let started: T | Promise<T>;
  try {
    started = start();
  } finally {
    Reflect.set(WebAssembly, "Instance", Instance);
  }
  const library = await started;
  return [library, memoryAmong(exports)];
}

export function memoryAmong(exports: unknown[]): WebAssembly.Memory {
  const memory = exports.find((part) => part instanceof WebAssembly.Memory);
  if (!memory) throw new Error("The library did not start");
  return memory;
}
