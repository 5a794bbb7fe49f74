import { Parser } from "htmlparser2";
import type { Size } from "../image/bitmap.ts";
import { Problem } from "../problem.ts";
import { validate } from "../validate.ts";
import { type Word, wordsSchema } from "./word.ts";

/** The `words` of a request: a list, or JSON, hOCR or Tesseract TSV as text. */
export function parseWords(given: unknown): Word[] {
  return validate(
    wordsSchema,
    typeof given === "string" ? fromText(given) : given,
    "bad_words",
    "words",
  );
}

function fromText(given: string): unknown {
  const text = given.trimStart();
  if (text.startsWith("<") && /\bocrx?_(page|word)\b/.test(text)) return fromHocr(text);
  if (/^(level|[1-5])\t/i.test(text)) return wordsInTsv(text);
  try {
    return JSON.parse(text);
  } catch {
    throw new Problem(
      "bad_words",
      'Send words as JSON [{"text", "box"}], as hOCR or as Tesseract TSV.',
    );
  }
}

const fromPercent = (percent: string | undefined): number | undefined =>
  percent === undefined || Number(percent) < 0 ? undefined : Number(percent) / 100;

function fromHocr(html: string): unknown[] {
  const words: { text: string; box: number[] | undefined; confidence: number | undefined }[] = [];
  // How deep inside a word's element the parser is.
  let depth = 0;
  const parser = new Parser(
    {
      onopentag(_, { class: classes = "", title = "" }) {
        if (depth > 0) depth++;
        else if (classes.split(/\s+/).includes("ocrx_word")) {
          depth = 1;
          const box = /\bbbox\s+([^;]+)/.exec(title)?.[1].trim().split(/\s+/).map(Number);
          words.push({
            text: "",
            box,
            confidence: fromPercent(/\bx_wconf\s+([\d.]+)/.exec(title)?.[1]),
          });
        }
      },
      ontext(text) {
        // White space with a line break only indents the characters' own elements.
        if (depth > 0) words[words.length - 1].text += text.includes("\n") ? text.trim() : text;
      },
      onclosetag() {
        if (depth > 0) depth--;
      },
    },
    { recognizeSelfClosing: true },
  );
  parser.end(html);
  return words;
}

/** Tesseract quotes nothing, so this is not for a CSV parser. Level 5 is a word. */
export function wordsInTsv(tsv: string): Word[] {
  return tsv
    .split(/[\r\n]+/)
    .map((line) => line.split("\t"))
    .filter(([level]) => Number(level) === 5)
    .map((fields) => {
      const [left, top, width, height] = fields.slice(6, 10).map(Number);
      return {
        text: fields[11],
        box: [left, top, left + width, top + height],
        confidence: fromPercent(fields[10]),
      };
    });
}

/** Boxes in other units, or from a larger copy of the image, would silently miss their cells. */
export function checkWordsFit(words: Word[], { width, height }: Size): Word[] {
  const outside = words.filter(
    ({ box: [x0, y0, x1, y1] }) => x0 > width || y0 > height || x1 <= 1 || y1 <= 1,
  );
  if (outside.length <= words.length / 2) return words;
  throw new Problem(
    "bad_words",
    `Most of the words lie outside the image. Give their boxes in its pixels, ${width} × ${height}.`,
  );
}
