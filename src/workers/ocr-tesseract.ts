import { loadTesseract } from "../../wasm/tesseract.workerd.ts";
import { TESSERACT } from "../text/tesseract.ts";
import { ocrWorker } from "./ocr.ts";

export default ocrWorker(TESSERACT, TESSERACT, loadTesseract);
