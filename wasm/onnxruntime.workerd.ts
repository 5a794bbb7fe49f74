import wasm from "onnxruntime-web/ort-wasm-simd-threaded.wasm";
import { env } from "onnxruntime-web/wasm";

// workerd compiles no WASM at run time, and onnxruntime-web has no option for a compiled module.
// So it is given a marker as its binary, and its one call to compile that gets the import instead.
const MARKER = Uint8Array.of(0, 0x6f, 0x72, 0x74);
env.wasm.numThreads = 1;
env.wasm.wasmBinary = MARKER;

const { instantiate } = WebAssembly;
Object.assign(WebAssembly, {
  async instantiate(
    source: WebAssembly.Module | Uint8Array,
    imports?: WebAssembly.Imports,
  ): Promise<unknown> {
    if (!(source instanceof Uint8Array && source.length === MARKER.length))
      return instantiate(source, imports);
    Object.assign(WebAssembly, { instantiate });
    return { module: wasm, instance: new WebAssembly.Instance(wasm, imports) };
  },
});
