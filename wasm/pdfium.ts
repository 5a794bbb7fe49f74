import { init } from "@embedpdf/pdfium";
import { pdfReader } from "../src/file/pdf.ts";
import type { PdfFile, PdfReader } from "../src/file/raster.ts";
import { memoryAmong } from "./memory.ts";

type Calls = Record<string, (...args: number[]) => number>;

const PATH = "/upload";
const DESCRIPTOR = 3;
const NO_SUCH_FILE = -44;
/** Of `st_size` in Emscripten's `struct stat`. */
const SIZE_OFFSET = 24;

/**
 * PDFium reads the upload as a file, through these system calls, so that it is never copied whole
 * into WASM. (Its own callback for that needs a function compiled at run time, which workerd forbids.)
 */
function fileCalls(bytes: () => Uint8Array, heap: () => ArrayBuffer): Calls {
  let position = 0;
  const store = (at: number, ...words: number[]): number => {
    new Uint32Array(heap(), at).set(words);
    return 0;
  };
  return {
    // It also looks for fonts.
    __syscall_openat: (_, path) =>
      new TextDecoder().decode(new Uint8Array(heap(), path, PATH.length)) === PATH
        ? DESCRIPTOR
        : NO_SUCH_FILE,
    __syscall_fstat64: (_, stat) => store(stat + SIZE_OFFSET, bytes().length, 0),
    fd_close: () => 0,
    // PDFium seeks only from the start.
    fd_seek(_, offset, _high, _whence, result) {
      position = offset;
      return store(result, position, 0);
    },
    // It reads with read(2), which is one buffer.
    fd_read(_, buffers, _count, result) {
      const [target, length] = new Uint32Array(heap(), buffers, 2);
      const part = bytes().subarray(position, position + length);
      new Uint8Array(heap()).set(part, target);
      position += part.length;
      return store(result, part.length);
    },
  };
}

export async function startPdfium(wasm: WebAssembly.Module): Promise<PdfReader> {
  let memory!: WebAssembly.Memory;
  let file!: PdfFile;
  const calls = fileCalls(
    () => file.bytes,
    () => memory.buffer,
  );
  const globals = new Set(Object.getOwnPropertyNames(globalThis));
  // The glue adds getters to this object, and V8 would keep a literal's, and so the whole instance.
  const settings = Object.assign(Object.create(null), {
    print() {},
    printErr() {},
    instantiateWasm(imports: Record<string, Calls>, done: (made: WebAssembly.Instance) => void) {
      const all = { ...imports.env, ...calls };
      const instance = new WebAssembly.Instance(wasm, { env: all, wasi_snapshot_preview1: all });
      memory = memoryAmong(Object.values(instance.exports));
      return done(instance);
    },
  });
  const pdfium = await init(settings);
  // The glue leaves getters on the global object, which would keep a dropped instance's memory.
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    const isGetter = !globals.has(name) && Object.getOwnPropertyDescriptor(globalThis, name)?.get;
    if (isGetter) Reflect.deleteProperty(globalThis, name);
  }
  pdfium.PDFiumExt_Init();
  const path = pdfium.pdfium.wasmExports.malloc(PATH.length + 1);
  new Uint8Array(memory.buffer, path).set(new TextEncoder().encode(`${PATH}\0`));
  return pdfReader(pdfium, memory, (next) => {
    file = next;
    return pdfium.FPDF_LoadDocument(path, next.password ?? "");
  });
}
