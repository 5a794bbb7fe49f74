import { exec } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import ExcelJS from "exceljs";
import { expect, onTestFinished, test } from "vitest";
import { plainTable, RULED } from "../../scripts/synth/plain.ts";
import { workers } from "../api/workers.ts";
import { png } from "../fixtures.ts";
import { browserTest, open, upload } from "./browser.ts";
import { ROWS, scanOf } from "./fixtures.ts";

const { url } = await workers({ OPEN_ACCESS: "true" });

const image = await png(plainTable(ROWS, { ...RULED, size: 24 }).bitmap);

const done = (page) => page.waitForSelector("[data-state=done]");
const button = (page, name) => page.getByRole("button", { name, exact: true });
const rowsOn = (page) =>
  page.$$eval("tr", (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

async function choose(page, file = upload(image)) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose a file").press("Enter");
  await (await chooser).setFiles(file);
}

async function saved(page, format) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, format).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("the page is served under a policy that allows only its own origin", async () => {
  const reply = await fetch(url);
  expect(await reply.text()).toContain("<title>edgetab");
  const policy = reply.headers.get("Content-Security-Policy");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/unsafe|https?:|\*/);
});

browserTest("a sample is read, and pointing at a cell lights it in both places", async () => {
  const { page, requests, faults } = await open(url);
  await button(page, "Borderless").click();
  await done(page);
  expect((await rowsOn(page))[2]).toEqual(["North", "1,204", "18,560.00", "1,388", "21,904.50"]);
  expect(await page.locator("th", { hasText: "2025" }).getAttribute("colspan")).toBe("2");

  await page.getByText("South").hover();
  const lit = await page.locator("polygon.lit").boundingBox();
  await page.mouse.move(lit.x + lit.width / 2, lit.y + 1.5 * lit.height);
  expect(await page.locator("td.lit").allTextContents()).toEqual(["East"]);
  await page.mouse.down();
  await page.mouse.up();
  expect(await page.locator(":focus").textContent()).toBe("East");

  expect(requests.filter((address) => new URL(address).origin !== url.origin)).toEqual([]);
  expect(faults).toEqual([]);
});

browserTest("the page sample shows its two tables beside one picture", async () => {
  const { page } = await open(url);
  await button(page, "Page").click();
  await page.getByText("Found 2 tables in page.png").waitFor();
  expect(await page.locator("th:first-child").allTextContents()).toEqual(["Species", "Work"]);
  expect(await page.locator("figure img").count()).toBe(1);
});

browserTest.each(["drop", "paste"])("a file arrives by %s", async (type) => {
  const { page } = await open(url);
  await page.evaluate(
    ([type, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "table.png"));
      const Event = type === "drop" ? DragEvent : ClipboardEvent;
      document.body.dispatchEvent(
        new Event(type, { dataTransfer: data, clipboardData: data, bubbles: true }),
      );
    },
    [type, [...image]],
  );
  await done(page);
  expect(await rowsOn(page)).toEqual(ROWS);
});

browserTest("corrections by keyboard reach every export, and stay text", async () => {
  const [markup, formula] = ["<script>alert(1)</script>", "=SUM(A1)"];
  const { page, faults } = await open(url, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.route("**/v1/*", async (route) => {
    const answer = await (await route.fetch()).json();
    for (const cell of answer.tables[0].cells) cell.confidence = cell.text === "Bolts" ? 0.3 : 1;
    answer.tables[0].cells[0].text = "<b>é</b>";
    await route.fulfill({ json: answer });
  });
  await choose(page);
  await button(page, "Check 1 doubtful cell").press("Enter");
  expect(await page.locator(".doubtful").count()).toBe(2);
  await page.keyboard.type(markup);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("a slip");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await page.keyboard.type(formula);
  const corrected = [
    ["<b>é</b>", "Count"],
    [markup, "12"],
    ["Nuts", formula],
  ];
  expect(await rowsOn(page)).toEqual(corrected);
  expect(await page.locator(".doubtful, #doubts:visible").count()).toBe(0);

  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await Promise.all([asked, page.locator("#route").getByText("Receipt").click()]);
  expect(await page.getByLabel("Tables", { exact: true }).isChecked()).toBe(true);

  const csv = await saved(page, "CSV");
  expect(csv.name).toBe("table.csv");
  expect(String(csv.bytes)).toContain(`${markup},12\r\nNuts,"'${formula}"`);
  const [table] = JSON.parse((await saved(page, "JSON")).bytes).tables;
  expect(table.cells.map(({ text }) => text)).toEqual(corrected.flat());
  expect(table.html).toContain("&lt;script&gt;alert(1)");
  expect(String((await saved(page, "HTML")).bytes)).toBe(`\ufeff${table.html}\n`);
  expect(String((await saved(page, "Markdown")).bytes)).toContain("\\<script\\>");
  expect(String((await saved(page, "OTSL")).bytes)).toMatch(/CC<\/table>/);
  const book = await new ExcelJS.Workbook().xlsx.load((await saved(page, "Excel")).bytes);
  const values = ["A2", "B2", "B3"].map((cell) => book.worksheets[0].getCell(cell).value);
  expect(values).toEqual([markup, 12, formula]);

  await button(page, "Copy for a spreadsheet").click();
  await button(page, "Copied").waitFor();
  const [text, html] = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const read = async (type) => (await item.getType(type)).text();
    return Promise.all(["text/plain", "text/html"].map(read));
  });
  expect(text).toBe(`<b>é</b>\tCount\n${markup}\t12\nNuts\t'${formula}`);
  expect(html).toContain(`<td>'${formula}</td>`);
  expect(faults).toEqual([]);
});

browserTest("the curl and the fetch that are shown repeat the request", async () => {
  const name = `it's "a", $(table);.png`;
  const folder = mkdtempSync(join(tmpdir(), "edgetab-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), image);
  const { page } = await open(url);
  await page.getByText("Options").click();
  await page.getByLabel("Dates and numbers").fill("de-DE");
  await choose(page, upload(image, name));
  await done(page);
  const [curl, script] = await page.locator("pre").allTextContents();
  expect([curl, script]).toEqual(Array(2).fill(expect.stringContaining("de-DE")));
  const { stdout } = await promisify(exec)(curl, { cwd: folder });
  const run = new Function("file", `return (async () => { ${script}; return answer; })()`);
  for (const { tables } of [JSON.parse(stdout), await run(new Blob([image]))])
    expect(tables[0].cells.map(({ text }) => text)).toEqual(ROWS.flat());
});

browserTest("a receipt shows whether it adds up, also once it is corrected", async () => {
  const { page } = await open(url);
  await page.locator("#samples").getByText("Receipt").click();
  await page.getByText("The amounts add up to the total.").waitFor();
  expect(await page.locator("#curl").textContent()).toContain("/v1/receipts");
  await page.locator("td", { hasText: "3.45" }).fill("3,95");
  await page.getByText("The amounts add up to 19.82, not 19.32.").waitFor();
  expect(String((await saved(page, "CSV")).bytes)).toContain("Almond croissant,,,3.95");
  await page.locator("td", { hasText: "19.32" }).fill("19.82");
  const { receipt } = JSON.parse((await saved(page, "JSON")).bytes);
  expect(receipt).toMatchObject({ total: "19.82", tax: "0.92", balanced: true });
});

browserTest("a locked PDF asks for its password, and shows the table of each page", async () => {
  const { page } = await open(url);
  await choose(page, upload(await scanOf(image, 2, "open sesame"), "locked.pdf"));
  for (const [message, password] of [
    ["This PDF needs its password.", "wrong"],
    ["That password did not open the PDF.", "open sesame"],
  ]) {
    await page.getByText(message).waitFor();
    await page.keyboard.type(`${password}\n`);
  }
  await done(page);
  expect(await rowsOn(page)).toEqual([...ROWS, ...ROWS]);
  expect(await page.locator("figcaption").last().textContent()).toMatch(/^Page 2\. /);
  expect(await page.locator(".result").textContent()).not.toContain("sesame");
});

browserTest("a deployment with keys asks for one, and never shows it", async () => {
  const { page } = await open(url);
  await page.route("**/v1/*", (route) =>
    route.request().headers().authorization === "Bearer s3cret"
      ? route.continue()
      : route.fulfill({ status: 401, json: { code: "unauthorized", detail: "Send a key." } }),
  );
  await choose(page);
  await page.getByText("This service needs an API key.").waitFor();
  await page.keyboard.type("s3cret\n");
  await done(page);
  expect(await page.locator("#curl").textContent()).toContain("Bearer $EDGETAB_KEY");
  expect(await page.content()).not.toContain("s3cret");
});

browserTest("a failure is told in plain words, and leaves no old table", async () => {
  const { page } = await open(url);
  await choose(page);
  await done(page);
  await choose(page, upload(Buffer.from("Dear reader"), "letter.png"));
  await page.getByRole("alert").getByText("Not a supported image or PDF.").waitFor();
  expect(await page.locator("table:visible").count()).toBe(0);

  await page.route("**/v1/*", (route) => route.abort(), { times: 1 });
  await choose(page);
  await page.getByText("The service could not be reached.").waitFor();
  await button(page, "Try again").click();
  await done(page);
});

browserTest("on a phone in dark mode, a photo is read and nothing overflows", async () => {
  const phone = { viewport: { width: 340, height: 700 }, isMobile: true, hasTouch: true };
  const { page } = await open(url, { ...phone, colorScheme: "dark" });
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Take a photo").tap();
  await (await chooser).setFiles("src/web/public/samples/borderless.png");
  await done(page);
  const [width, background] = await page.evaluate(() => [
    document.documentElement.scrollWidth,
    getComputedStyle(document.body).backgroundColor,
  ]);
  expect(width).toBe(340);
  expect(Math.max(...background.match(/\d+/g))).toBeLessThan(50);
});
