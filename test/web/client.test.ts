import { readFileSync } from "node:fs";
import sharp from "sharp";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { plainTable, RULED } from "../../scripts/synth/plain.ts";
import { extractTables } from "../../src/client/index.ts";
import { workers } from "../api/workers.ts";
import { picture, png, wordsOf } from "../fixtures.ts";
import { serve } from "../serve.ts";
import { browserTest, open, upload } from "./browser.ts";
import { ROWS, receiptPhoto } from "./fixtures.ts";

const example = (response) =>
  response
    .writeHead(200, { "Content-Type": "text/html" })
    .end(readFileSync("examples/expense-form.html", "utf8").replace(/http:.*8787/, url.origin));
const [listed, stranger] = [await serve(example), await serve(example)];
afterAll(() => [listed.close(), stranger.close()]);
const { url } = await workers({ ALLOWED_ORIGINS: listed.url, OPEN_ACCESS: "true" });

const table = plainTable(ROWS, { ...RULED, size: 60, margin: 40 });

/** Gives the answer or the error, and the size of what was sent. */
async function extractInBrowser(file, options) {
  const { page } = await open(listed.url);
  await page.getByLabel("Receipt").evaluate((input) => input.replaceWith(input.cloneNode()));
  await page.getByLabel("Receipt").setInputFiles(upload(file));
  // As text, because Vitest would rewrite `import`.
  return page.evaluate(`(async () => {
    const { extractTables } = await import("${url}client.js");
    const [send, sent] = [fetch, []];
    globalThis.fetch = (address, init) => (sent.push(init.body.get("file")), send(address, init));
    const [file] = document.querySelector("input").files;
    const answer = await extractTables(file, ${JSON.stringify({ url, ...options })}).catch(
      ({ code }) => ({ code }),
    );
    return { answer, bytes: sent[0].size, type: sent[0].type };
  })()`);
}

const SCALE = 8;
const large = () => picture(table.bitmap).resize(SCALE * table.bitmap.width);

browserTest("a large sideways photo is shrunk, and its boxes fit the original", async () => {
  const turned = large().rotate(-90).withMetadata({ orientation: 6 });
  const photo = await turned.jpeg({ quality: 100 }).toBuffer();
  const { answer, bytes } = await extractInBrowser(photo, { include: "words" });
  expect(bytes).toBeLessThan(photo.length / 2);
  const [{ width, height, words }] = answer.pages;
  expect([width, height]).toEqual([SCALE * table.bitmap.width, SCALE * table.bitmap.height]);

  const { cells, box } = answer.tables[0];
  expect(cells.map(({ text }) => text)).toEqual(ROWS.flat());
  const rules = [table.colBands[0], table.rowBands[0], table.colBands[2], table.rowBands[3]];
  for (const [side, [, rule]] of rules.entries())
    expect(Math.abs(box[side] / SCALE - rule)).toBeLessThan(10);
  expect([cells[5].box.slice(2), cells[5].quad[2]]).toEqual([box.slice(2), box.slice(2)]);
  expect(words.find(({ text }) => text === "30").box[0]).toBeGreaterThan(cells[5].box[0]);
});

browserTest("a large transparent picture keeps its transparency", async () => {
  const alpha = await large().negate().toColourspace("b-w").png().toBuffer();
  const { width, height } = await sharp(alpha).metadata();
  const print = sharp({ create: { width, height, channels: 3, background: "black" } });
  const file = await print.joinChannel(alpha).png().toBuffer();
  const { answer, type } = await extractInBrowser(file, { ocr: "off" });
  expect([type, answer.tables[0]]).toMatchObject(["image/png", { rows: 3, cols: 2 }]);
});

browserTest("a large photo that is cut short is refused, not mended", async () => {
  const photo = await large().jpeg().toBuffer();
  const { answer } = await extractInBrowser(photo.subarray(0, 0.7 * photo.length), {});
  expect(answer).toEqual({ code: "damaged_file" });
});

browserTest("the example form is filled from a receipt, across origins", async () => {
  const { page } = await open(listed.url);
  await page.getByLabel("Merchant").fill("Typed by hand");
  await page.getByLabel("Receipt").setInputFiles(upload(receiptPhoto, "receipt.jpg"));
  await page.getByText("Filled in from the receipt.").waitFor();
  const values = await page.$$eval("input:not([type=file])", (all) => all.map((one) => one.value));
  expect(values).toEqual(["Typed by hand", "2026-03-14", "19.32", "0.92", "EUR"]);
});

browserTest("the form on a site that is not listed says why it stays empty", async () => {
  const { page } = await open(stranger.url);
  await page.getByLabel("Receipt").setInputFiles(upload(receiptPhoto, "receipt.jpg"));
  await page.getByText("ALLOWED_ORIGINS").waitFor();
  expect(await page.getByLabel("Total").inputValue()).toBe("");
});

test("in Node, the client sends words and throws a refusal with its code", async () => {
  const file = new Blob([await png(table.bitmap)]);
  const { pages } = await extractTables(file, { url, words: wordsOf(table) });
  expect(pages[0].textSource).toBe("caller");
  await expect(extractTables(file, { url, ocr: "off", table: 2 })).rejects.toMatchObject({
    name: "Problem",
    code: "no_such_table",
  });
});

test("a busy deployment is tried again only on request, and another server is named", async () => {
  const busy = await serve((response) =>
    response.writeHead(503, { "Retry-After": "0.01" }).end('{"code": "busy", "detail": "Busy."}'),
  );
  onTestFinished(busy.close);
  const send = (options) => extractTables(new Blob([]), { url: `${busy.url}/a/`, ...options });
  await expect(send({ turnstileToken: "token" })).rejects.toThrow("Busy.");
  expect(String(busy.requests[0].body)).toMatch(/"cf-turnstile-response"\s+token/);
  await expect(send({ retries: 2 })).rejects.toThrow("Busy.");
  expect(busy.requests.map((request) => request.url)).toEqual(Array(4).fill("/a/v1/tables"));
  busy.respond = (response) => response.end("<h1>Welcome</h1>");
  await expect(send()).rejects.toThrow("answered 200, but not as edgetab does");
});
