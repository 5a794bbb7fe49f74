// Lays out an answer: each page's picture beside what was found on it.
import { toHtml } from "../formats/html.ts";
import type { Extraction, Table } from "../table.ts";
import { counted, element } from "./dom.ts";
import { drawPicture, type Picture } from "./picture.ts";
import { drawReceipt } from "./receipt.ts";
import { drawSheet } from "./sheet.ts";

/** Confidences below these are pointed out. */
const DOUBTFUL = { text: 0.8, grid: 0.5 };

/** Corrections are written into `extraction`, so that whatever is made from it has them. */
export function drawResult(extraction: Extraction, image: string | null): HTMLElement[] {
  const { pages, tables, receipt } = extraction;
  const pictures = new Map(pages.map((page) => [page.page, drawPicture(page, image)]));
  const spread = (numbers: number[], found: HTMLElement[]): HTMLElement =>
    element(
      "div",
      { className: "spread" },
      element(
        "div",
        { className: "pictures" },
        ...numbers.flatMap((page) => pictures.get(page)?.figure ?? []),
      ),
      element("div", { className: "findings" }, ...found),
    );
  const visible = image ? [...pictures.keys()] : [];
  if (receipt) {
    const numbers = new Set([...visible, ...receipt.items.map(({ page }) => page)]);
    return [spread([...numbers], [drawReceipt(receipt, pictures)])];
  }
  if (tables.length === 0) {
    const advice = "Try a sharper picture, or crop it to the table.";
    return [spread(visible, [element("p", { className: "verdict" }, advice)])];
  }
  // A table that was joined over pages gathers their pictures beside it.
  const groups: { pages: Set<number>; found: HTMLElement[] }[] = [];
  for (const [index, table] of tables.entries()) {
    if (!groups.at(-1)?.pages.has(table.page)) groups.push({ pages: new Set(), found: [] });
    const group = groups[groups.length - 1];
    for (const cell of table.cells) group.pages.add(cell.page ?? table.page);
    group.found.push(drawTable(table, `Table ${index + 1}`, pictures));
  }
  return groups.map((group) => spread([...group.pages], group.found));
}

function drawTable(table: Table, name: string, pictures: Map<number, Picture>): HTMLElement {
  const cells = table.cells.map((cell) => {
    const { text, confidence } = cell;
    return {
      ...cell,
      text: text ?? "",
      doubtful: confidence !== null && confidence < DOUBTFUL.text,
      outline: pictures.get(cell.page ?? table.page)?.outline(cell.quad, text ?? ""),
      correct(typed: string): void {
        Object.assign(cell, { text: typed, confidence: typed === text ? confidence : 1 });
        table.html = toHtml(table);
      },
    };
  });
  const size = `${counted(table.rows, "row")} × ${counted(table.cols, "column")}`;
  const unsure = "The rows and columns were hard to tell apart. Compare them with the picture.";
  return element(
    "section",
    { className: "found" },
    element("h3", {}, name, element("small", {}, size)),
    drawSheet(name, table.headerRows, cells),
    table.confidence < DOUBTFUL.grid ? element("p", { className: "verdict" }, unsure) : "",
  );
}
