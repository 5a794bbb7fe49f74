// Whatever arrives is read rightly or refused with a reason.
import sharp from "sharp";
import { expect, test } from "vitest";
import { mutated } from "../../scripts/load/mutate.ts";
import { Random, times } from "../../scripts/synth/random.ts";
import { attachment } from "../../src/api/answer.ts";
import { optionsSchema, parseOptions } from "../../src/api/options.ts";
import { parseUpload } from "../../src/api/upload.ts";
import { Problem } from "../../src/problem.ts";
import { wordsSchema } from "../../src/text/word.ts";
import { wordsOf } from "../fixtures.ts";
import { captureLogs, deployment, file, small } from "./in-process.ts";
import { expectProblem, form } from "./requests.ts";

captureLogs();
const { post } = deployment({ OPEN_ACCESS: "true", CACHE_TTL_SECONDS: "0" });
const ODD = [
  "",
  " ",
  "0",
  "-1",
  "1e9",
  "1-",
  "9-1",
  "__proto__",
  "constructor",
  "é",
  "\ud800",
  "\0",
  "\r\n",
  '"',
  "../",
  "\\",
  "\u202e",
  "%",
  ";",
  "x".repeat(2000),
];

/** Runs `attempt` with seeded chance, and expects both results and refusals, and nothing else. */
async function fuzz(rounds, attempt) {
  const [random, outcomes] = [new Random(1), new Set()];
  for (let round = 0; round < rounds; round++) {
    try {
      await attempt(random);
      outcomes.add("read");
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      outcomes.add("refused");
    }
  }
  expect(outcomes.size).toBe(2);
}

test("options", () => {
  const names = [...Object.keys(optionsSchema.shape), "__proto__", "toString", ""];
  const values = [
    ...ODD,
    "csv",
    "off",
    "auto",
    "pages",
    "1-3,5",
    "2",
    "de-CH",
    2,
    0.5,
    null,
    true,
    [],
    {},
    new Blob([]),
  ];
  return fuzz(3000, (random) => {
    const fields = () =>
      times(random.integer(0, 2), () => [random.pick(names), random.pick(values)]);
    const options = parseOptions(new URLSearchParams(fields()), fields());
    for (const [name, value] of Object.entries(options)) {
      expect(optionsSchema.shape).toHaveProperty([name]);
      expect(typeof value).toBe(name === "table" ? "number" : "string");
    }
    new Intl.DateTimeFormat(options.locale);
  });
});

const words = wordsOf(small).map(({ text, box }) => ({ text, box: box.map(Math.round) }));
test.each([
  ["JSON", JSON.stringify(words)],
  [
    "hOCR",
    words
      .map(
        ({ text, box }) =>
          `<span class="ocrx_word" title="bbox ${box.join(" ")}; x_wconf 90">${text}</span>`,
      )
      .join("\n"),
  ],
  [
    "TSV",
    words
      .map(({ text, box: [x, y] }) => [5, 1, 1, 1, 1, 1, x, y, 30, 12, 90, text].join("\t"))
      .join("\n"),
  ],
])("a form with words as %s", async (_, text) => {
  const request = new Request("http://test", {
    method: "POST",
    body: form({ file: new Blob(["x"]), words: text }),
  });
  const body = await request.bytes();
  await fuzz(500, async (random) => {
    const upload = await parseUpload(request, mutated(body, random));
    wordsSchema.parse(upload.words ?? []);
  });
});

test("boxes of any size and place", async () => {
  const random = new Random(2);
  const edges = [-1e308, -1e9, -1, 0, 1e-320, 0.5, 20, 40, 60, 2 ** 31, 1e15, 1e308];
  const span = () => times(2, () => random.pick(edges)).sort((a, b) => a - b);
  for (let round = 0; round < 40; round++) {
    const [[x0, x1], [y0, y1]] = [span(), span()];
    const odd = { text: `a ${random.pick(ODD)} b`, box: [x0, y0, x1, y1] };
    const response = await post(
      form({ file, words: JSON.stringify([...words, odd]) }),
      "include=words",
    );
    const { tables, pages } = await response.json();
    expect([200, 400, 413], JSON.stringify(odd.box)).toContain(response.status);
    if (!response.ok) continue;
    wordsSchema.parse(pages[0].words);
    for (const { text } of words) expect(tables[0].html, JSON.stringify(odd.box)).toContain(text);
  }
});

test.each([
  [
    "a million empty objects",
    () => `{"file": "", "other": [${"{},".repeat(1e6)}{}]}`,
    413,
    /40000 words/,
  ],
  ["deep nesting", () => `{"words": ${"[".repeat(1e6)}`, 413, /40000 words/],
  ["too many words", () => form({ file, words: `[${"0,".repeat(40_000)}0]` }), 413, /40000 words/],
  [
    "too many lines of TSV",
    () => form({ file, words: `5\t${"\n5".repeat(1e5)}` }),
    413,
    /40000 words/,
  ],
  [
    "too much text",
    () => form({ file, words: JSON.stringify([{ ...words[0], text: "<".repeat(2e6) }]) }),
    413,
    /characters/,
  ],
  [
    "a thousand fields",
    () => form(Object.fromEntries(times(1000, (index) => [`f${index}`, ""]))),
    400,
    /100 fields/,
  ],
  ["a long name", () => form({ file, ["x".repeat(10_000)]: "1" }), 400, /^.{500}$/],
])("%s is refused before it is built", (_, body, status, detail) =>
  expectProblem(post(body()), status, expect.any(String), detail),
);

test.each([
  ["noise", (random) => () => random.integer(0, 255)],
  ["a checkerboard of single pixels", () => (x, y) => 255 * ((x + y) % 2)],
  ["a checkerboard of 3 px", () => (x, y) => 255 * ((Math.floor(x / 3) + Math.floor(y / 3)) % 2)],
  ["a mesh of 5 px", () => (x, y) => (x % 5 && y % 5 ? 255 : 0)],
])("%s ends in an answer within the limits, or is refused", async (_, pattern) => {
  const [side, tone] = [400, pattern(new Random(3))];
  const pixels = Uint8Array.from({ length: side ** 2 }, (_, at) =>
    tone(at % side, Math.floor(at / side)),
  );
  const image = await sharp(pixels, { raw: { width: side, height: side, channels: 1 } })
    .png()
    .toBuffer();
  const response = await post(image, "ocr=off");
  const { code, tables = [] } = await response.json();
  expect([undefined, "table_too_large"]).toContain(code);
  for (const { rows, cols } of tables) expect(rows * cols).toBeLessThanOrEqual(10_000);
});

test("any file name makes a plain header", () => {
  const random = new Random(4);
  for (let round = 0; round < 2000; round++) {
    const name = times(4, () => random.pick([...ODD, "𠮷", ".", "'"])).join("");
    expect(attachment(name, "csv")).toMatch(
      /^attachment; filename="\w[\w .-]{0,79}\.csv"(; filename\*=UTF-8''[\w%.-]+)?$/,
    );
  }
});

test("a sheet is named after its upload", async () => {
  const { headers } = await post(
    form({ file: new File([file], "C:\\scans\\Café; 1.png") }),
    "format=csv",
  );
  expect(headers.get("Content-Disposition")).toBe(
    `attachment; filename="Caf__ 1.csv"; filename*=UTF-8''Caf%C3%A9_%201.csv`,
  );
});
