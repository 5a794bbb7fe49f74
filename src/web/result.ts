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
  const spread = (figures: HTMLElement[], found: HTMLElement[]): HTMLElement =>
    element(
      "div",
      { className: "spread" },
      element("div", { className: "pictures" }, ...figures),
      element("div", { className: "findings" }, ...found),
    );
  if (receipt) {
    const figures = [...pictures.values()].map(({ figure }) => figure);
    return [spread(figures, [drawReceipt(receipt, pictures)])];
  }
  if (tables.length === 0) {
    const advice = "Try a sharper picture, or crop it to the table.";
    const figures = image ? [...pictures.values()].map(({ figure }) => figure) : [];
    return [spread(figures, [element("p", { className: "verdict" }, advice)])];
  }
  return [...pictures].flatMap(([page, picture]) => {
    const found = tables.flatMap((table, index) =>
      table.page === page ? [drawTable(table, `Table ${index + 1}`, picture)] : [],
    );
    return found.length > 0 ? [spread([picture.figure], found)] : [];
  });
}

function drawTable(table: Table, name: string, picture: Picture): HTMLElement {
  const cells = table.cells.map((cell) => {
    const { text, confidence } = cell;
    return {
      ...cell,
      text: text ?? "",
      doubtful: confidence !== null && confidence < DOUBTFUL.text,
      outline: picture.outline(cell.quad, text ?? ""),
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
