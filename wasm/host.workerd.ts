const TELLTALES = ["process", "WorkerGlobalScope"];

/**
 * Emscripten takes workerd for Node or for a web worker by these globals, and then reaches for
 * their file systems. It looks before its first `await`, so they are hidden only for that long.
 */
export function hideHost<T>(start: () => T): T {
  const saved = Object.fromEntries(TELLTALES.map((name) => [name, Reflect.get(globalThis, name)]));
  for (const name of TELLTALES) Reflect.set(globalThis, name, undefined);
  try {
    return start();
  } finally {
    Object.assign(globalThis, saved);
  }
}
