import escapeHtml from "escape-html";
import { imageSize } from "image-size";
import { formatOf } from "../../src/file/probe.ts";
import { toHtml } from "../../src/formats/html.ts";
import type { Scored } from "./score.ts";
import { treeOf } from "./teds.ts";

const WORST_PER_SET = 16;

const STYLE = `
body { font: 13px system-ui, sans-serif; margin: 2rem; }
figure { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0.5rem 1.5rem; align-items: start; margin: 0 0 2rem; }
figcaption { grid-column: 1 / -1; font-weight: 600; }
h3 { margin: 0.5rem 0 0.25rem; font-size: inherit; }
svg { max-width: 100%; height: auto; }
rect { fill: none; stroke: #e11d48; vector-effect: non-scaling-stroke; }
rect.head { stroke: #2563eb; }
rect.merged { fill: #f59e0b33; }
table { border-collapse: collapse; }
td { border: 1px solid #999; padding: 2px 6px; min-width: 1em; height: 1em; }
td[rowspan], td[colspan] { background: #f59e0b33; }`;

/** A self-contained page of each set's worst tables: our grid on the image, beside the truth. */
export function gallery(sets: Map<string, Scored[]>): string {
  const badness = ({ scores }: Scored): number =>
    1 - (scores.TEDS[1] ? scores.TEDS : scores["TEDS-struct"])[0];
  const sections = [...sets].map(([name, results]) => {
    const worst = results
      .filter((result) => badness(result) > 0)
      .sort((a, b) => badness(b) - badness(a));
    return `<h2>${escapeHtml(name)}</h2>${worst.slice(0, WORST_PER_SET).map(figure).join("\n")}`;
  });
  return `<!doctype html><meta charset="utf-8"><title>Worst tables</title><style>${STYLE}</style>\n${sections.join("\n")}`;
}

function figure({ example, table, scores }: Scored): string {
  const { width, height } = imageSize(example.file);
  const source = `data:image/${formatOf(example.file)};base64,${example.file.toString("base64")}`;
  const boxes = (table?.cells ?? []).map(({ row, rowSpan, colSpan, box: [x0, y0, x1, y1] }) => {
    const kinds = `${row < (table?.headerRows ?? 0) ? "head" : ""} ${rowSpan * colSpan > 1 ? "merged" : ""}`;
    return `<rect class="${kinds}" x="${x0}" y="${y0}" width="${x1 - x0}" height="${y1 - y0}"/>`;
  });
  // Written anew, so that no markup of a label runs in the page.
  const tree = treeOf(example.html ?? "");
  const cells = tree.flatMap((own, row) => own.map((cell, col) => ({ ...cell, row, col })));
  const text = scores.TEDS[1] ? `, TEDS ${(100 * scores.TEDS[0]).toFixed(1)}` : "";
  const found = table
    ? `${table.rows} × ${table.cols} by ${table.engine}, confidence ${table.confidence}`
    : "no table";
  return `<figure>
<figcaption>${escapeHtml(example.id)}: TEDS-struct ${(100 * scores["TEDS-struct"][0]).toFixed(1)}${text}; ${found}</figcaption>
<svg viewBox="0 0 ${width} ${height}" width="${width}" height="${height}"><image href="${source}"/>${boxes.join("")}</svg>
<div><h3>Truth</h3>${toHtml({ rows: tree.length, headerRows: 0, cells })}${text && table ? `<h3>Ours</h3>${table.html}` : ""}</div>
</figure>`;
}
