import { InferenceSession, Tensor } from "onnxruntime-web/wasm";

/** The runtime must have been loaded first, by wasm/onnxruntime.*.ts. */
export function createSession(model: Uint8Array, optimised = false): Promise<InferenceSession> {
  // The arena and memory patterns stay off: with shapes that vary they only hold on to memory.
  return InferenceSession.create(model, {
    logSeverityLevel: 3,
    graphOptimizationLevel: optimised ? "disabled" : "all",
  });
}

type Input = [data: Float32Array | Int32Array | Uint8Array, ...shape: number[]];

/** Runs a graph whose outputs are all float32. */
export async function run(
  session: InferenceSession,
  inputs: Record<string, Input>,
): Promise<Record<string, Float32Array>> {
  const feeds: Record<string, Tensor> = {};
  for (const [name, [data, ...shape]] of Object.entries(inputs)) {
    feeds[name] = new Tensor(data as Float32Array, shape);
  }
  const outputs = Object.entries(await session.run(feeds));
  return Object.fromEntries(outputs.map(([name, tensor]) => [name, tensor.data as Float32Array]));
}
