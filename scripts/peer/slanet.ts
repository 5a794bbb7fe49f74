// SLANet_plus, with the pre- and post-processing that RapidTable gives it.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as wasm from "onnxruntime-web/wasm";
import sharp from "sharp";
import "../../wasm/node.ts";

const SIDE = 488;
/** ImageNet's, which it applies to channels in the order blue, green, red. */
const MEANS = [0.485, 0.456, 0.406];
const DEVIATIONS = [0.229, 0.224, 0.225];
const spans = (name: string): string[] =>
  Array.from({ length: 19 }, (_, index) => ` ${name}="${index + 2}"`);
/** The first is the start and the last the end. */
const TOKENS = [
  ...["", "<thead>", "</thead>", "<tbody>", "</tbody>", "<tr>", "</tr>", "<td", ">", "</td>"],
  ...[...spans("colspan"), ...spans("rowspan"), "<td></td>", ""],
];

/** These packages take 300 MB, so they are not among the project's own. */
function peerPackage<T>(name: string): T {
  const folder = import.meta.dirname;
  if (!existsSync(join(folder, "node_modules")))
    execSync("npm ci --ignore-scripts", { cwd: folder, stdio: "inherit" });
  return createRequire(import.meta.url)(name);
}

interface Graph {
  valueInfo: unknown[];
  output: { type: { tensorType: { shape: unknown } } }[];
  node: { attribute: { g: Graph | null }[] }[];
}

interface ModelProto {
  decode(bytes: Uint8Array): { graph: Graph };
  encode(model: { graph: Graph }): { finish(): Uint8Array };
}

/** Its loop declares some shapes wrongly, which the native runtime overlooks and the WASM one refuses. */
function withoutDeclaredShapes(bytes: Uint8Array): Uint8Array {
  const proto = peerPackage<{ onnx: { ModelProto: ModelProto } }>("onnx-proto").onnx.ModelProto;
  const model = proto.decode(bytes);
  const clear = (graph: Graph): void => {
    graph.valueInfo = [];
    for (const { g: inner } of graph.node.flatMap((node) => node.attribute)) {
      for (const output of inner?.output ?? []) output.type.tensorType.shape = null;
      if (inner) clear(inner);
    }
  };
  clear(model.graph);
  return proto.encode(model).finish();
}

/** The network's input for an image file. */
export async function slanetInput(file: Uint8Array): Promise<Float32Array> {
  const { data, info } = await sharp(file)
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  const scale = SIDE / Math.max(info.width, info.height);
  const [width, height] = [info.width, info.height].map((side) =>
    Math.max(1, Math.floor(side * scale)),
  );
  // OpenCV's bilinear sampling, which does not smooth as it shrinks. The model was trained on that.
  const taps = (at: number, from: number, to: number): [number, number, number] => {
    const exact = Math.max(0, Math.min(from - 1, ((at + 0.5) * from) / to - 0.5));
    return [Math.floor(exact), Math.ceil(exact), exact % 1];
  };
  const input = new Float32Array(3 * SIDE * SIDE);
  for (let y = 0; y < height; y++) {
    const [top, bottom, down] = taps(y, info.height, height);
    for (let x = 0; x < width; x++) {
      const [left, right, across] = taps(x, info.width, width);
      for (let channel = 0; channel < 3; channel++) {
        const along = (row: number): number =>
          data[(row * info.width + left) * 3 + 2 - channel] * (1 - across) +
          data[(row * info.width + right) * 3 + 2 - channel] * across;
        const level = (along(top) * (1 - down) + along(bottom) * down) / 255;
        input[(channel * SIDE + y) * SIDE + x] = (level - MEANS[channel]) / DEVIATIONS[channel];
      }
    }
  }
  return input;
}

/** Returns the forward pass, on one thread, from an input to HTML without text. */
export async function loadSlanet(
  path: string,
  build: "native" | "wasm",
): Promise<(input: Float32Array) => Promise<string>> {
  const runtime = build === "wasm" ? wasm : peerPackage<typeof wasm>("onnxruntime-node");
  const model = build === "wasm" ? withoutDeclaredShapes(readFileSync(path)) : readFileSync(path);
  const session = await runtime.InferenceSession.create(model, {
    intraOpNumThreads: 1,
    logSeverityLevel: 3,
  });
  return async (input) => {
    const outputs = await session.run({
      [session.inputNames[0]]: new runtime.Tensor(input, [1, 3, SIDE, SIDE]),
    });
    const chances = Object.values(outputs).find(({ dims }) => dims[2] === TOKENS.length)
      ?.data as Float32Array;
    let html = "";
    for (let start = 0; start < chances.length; start += TOKENS.length) {
      const own = chances.subarray(start, start + TOKENS.length);
      const best = own.indexOf(Math.max(...own));
      if (best === TOKENS.length - 1 && start > 0) break;
      html += TOKENS[best];
    }
    return `<table>${html}</table>`;
  };
}
