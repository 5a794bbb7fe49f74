// Imports that Wrangler's module rules resolve, and the one library that ships no types.
declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "*.onnx" {
  const bytes: ArrayBuffer;
  export default bytes;
}

declare module "tesseract.js-core/tesseract-core-simd-lstm.js" {
  export default function create(options: {
    printErr(message: string): void;
    instantiateWasm?(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void;
  }): Promise<
    import("../src/text/bundled/tesseract.ts").TesseractCore &
      import("../src/file/leptonica.ts").Leptonica
  >;
}
