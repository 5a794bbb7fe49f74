// The shapes of the exported graphs. training/encoder.py and training/decoder.py define them.
import type { InferenceSession } from "onnxruntime-web/wasm";
import { createSession } from "../session.ts";

export const GRAPHS = ["locator", "compass", "backbone", "axes", "decoder", "pointer"] as const;
export type GraphName = (typeof GRAPHS)[number];

export const MAP_CHANNELS = 40;
/** Of an axis feature and of a decoder state. */
export const WIDTH = 80;
/** Pixels to a feature of the map and of the axes. */
export const ROW_STRIDE = 4;
export const COL_STRIDE = 8;
/** Pixels between the positions that a line can take. */
export const LINE_STEP = 2;
/** A step's keys and values over all decoder layers. */
export const KEYS_VALUES = 4 * WIDTH;
export const REGISTERS = 2;

export interface Manifest {
  version: string;
  /** Turns the log-likelihood of a grid into the chance that it is right. */
  confidence: { slope: number; offset: number };
}

export interface Network {
  manifest: Manifest;
  sessions: Record<GraphName, InferenceSession>;
}

export async function loadNetwork(
  manifest: Manifest,
  read: (graph: GraphName) => Uint8Array,
): Promise<Network> {
  const sessions: Partial<Network["sessions"]> = {};
  for (const graph of GRAPHS) sessions[graph] = await createSession(read(graph), true);
  return { manifest, sessions: sessions as Network["sessions"] };
}
