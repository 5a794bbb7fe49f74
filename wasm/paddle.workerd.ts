import "./onnxruntime.workerd.ts";

export { loadPaddle as load } from "../src/text/bundled/paddle.ts";
