// @ts-nocheck: this runs in workerd, with the V8 flags that gauged.ts sets.
import { WorkerEntrypoint } from "cloudflare:workers";

const memories = new Set();

/** A library makes its memory, or its instance exports it. */
function note(made) {
  for (const part of [made, ...Object.values(made.exports ?? {})])
    if (part instanceof WebAssembly.Memory) memories.add(new WeakRef(part));
  return made;
}
for (const name of ["Memory", "Instance"]) {
  WebAssembly[name] = new Proxy(WebAssembly[name], {
    construct: (own, args) => note(Reflect.construct(own, args)),
  });
}
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => note(await instantiate(...args));

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export class Gauge extends WorkerEntrypoint {
  read() {
    // The second collection frees the buffers that the first one found dead.
    gc();
    gc();
    const statistics = Object.entries(getV8Statistics());
    // V8's external memory is the buffers and the WASM memories.
    const counted = statistics.filter(([name]) => /_live_bytes$|external/.test(name));
    const live = new Set([...memories].map((memory) => memory.deref()));
    return JSON.stringify({
      total: sum(counted.map(([, bytes]) => bytes)),
      wasm: sum([...live].map((memory) => memory?.buffer.byteLength ?? 0)),
    });
  }
}
