// Keeps one decoding library alive at a time, inside a cap on its memory. WASM memory never
// shrinks, so libraries that stayed would add up, and after a trap an instance cannot be trusted.
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { damaged, type FileFormat } from "./format.ts";
import { decoderBytes } from "./pixel-limit.ts";

export interface Instance {
  memory: WebAssembly.Memory;
}

/** Starts a fresh instance. */
export type Library<T extends Instance> = () => Promise<T>;

interface Task<T extends Instance, Result> {
  library: Library<T>;
  file: Uint8Array;
  format: FileFormat;
  work(instance: T): Result;
}

const WASM_PAGE_BYTES = 2 ** 16;

let alive: { library: unknown; instance: Instance } | undefined;
// In workerd a task runs to its end without I/O, so no request ever waits here for another.
let queue: Promise<unknown> = Promise.resolve();

export function inInstance<T extends Instance, Result>(task: Task<T, Result>): Promise<Result> {
  const result = queue.then(() => attempt(task));
  queue = result.then(
    () => {},
    () => {},
  );
  return result;
}

async function attempt<T extends Instance, Result>(task: Task<T, Result>): Promise<Result> {
  const { library, file, format, work } = task;
  const cap = decoderBytes(file);
  const reused = alive?.library === library && alive.instance.memory.buffer.byteLength <= cap;
  if (!reused) alive = undefined;
  const instance = (alive?.instance as T | undefined) ?? (await library());
  alive = undefined;
  const heap = capMemory(instance.memory, cap);
  try {
    const result = work(instance);
    // PDFium leaves out a picture that it has no memory for, and says nothing.
    if (!heap.refused) {
      alive = { library, instance };
      return result;
    }
  } catch (error) {
    if (!heap.full) throw error instanceof Problem ? error : damaged(format, error);
  }
  // What earlier files left in the heap may be all that stood in the way.
  if (reused) return attempt(task);
  throw new Problem(
    "too_many_pixels",
    `This ${format.toUpperCase()} takes more than ${LIMITS.decodingBytes / 1e6} MB to decode. Save it with fewer pixels, or as a baseline JPEG.`,
  );
}

/**
 * Emscripten asks for a fifth more than it needs, so the last request is cut to what is left. If
 * that is too little, the library traps at the end of its memory.
 */
function capMemory(memory: WebAssembly.Memory, bytes: number): { full: boolean; refused: boolean } {
  const heap = { full: false, refused: false };
  memory.grow = (pages) => {
    const left = Math.floor((bytes - memory.buffer.byteLength) / WASM_PAGE_BYTES);
    heap.full = pages >= left;
    heap.refused = left <= 0;
    if (heap.refused) throw new RangeError("past the cap on memory");
    return WebAssembly.Memory.prototype.grow.call(memory, Math.min(pages, left));
  };
  return heap;
}
