import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";

/** In points. */
export const [ROW, MARGIN] = [18, 8];

/** Draws rows of text whose top left corner is at `x, y`. The first column is flush left, others right. */
export async function drawTable(
  page,
  rows,
  widths,
  { x = MARGIN, y = page.getHeight() - MARGIN, header = true } = {},
) {
  const [plain, bold] = await Promise.all(
    [StandardFonts.Helvetica, StandardFonts.HelveticaBold].map((name) => page.doc.embedFont(name)),
  );
  const end = x + widths.reduce((sum, width) => sum + width);
  for (const [row, texts] of rows.entries()) {
    const font = header && row === 0 ? bold : plain;
    let left = x;
    for (const [col, text] of texts.entries()) {
      const isFigure = col > 0 && (row === 0 && header ? col > 1 : /^[\d,.-]+$/.test(text));
      const indent = isFigure ? widths[col] - font.widthOfTextAtSize(text, 10) - 4 : 4;
      page.drawText(text, { x: left + indent, y: y - ROW * row - 13, size: 10, font });
      left += widths[col];
    }
  }
  for (let row = 0; row <= rows.length; row++)
    page.drawLine({
      start: { x, y: y - ROW * row },
      end: { x: end, y: y - ROW * row },
      thickness: 0.6,
    });
}

export const ROWS = [
  ["Code", "Product", "Stock", "Price"],
  ["007", "Crème fraîche", "1,204", "18.50"],
  ["112", "Green tea", "986", "-4.25"],
  ["240", "Oat biscuits", "2,317", "3.75"],
  ["318", "Plum jam", "743", "11.00"],
];
export const WIDTHS = [50, 100, 60, 60];
export const sizeOf = (rows, widths) => [
  2 * MARGIN + widths.reduce((sum, width) => sum + width),
  2 * MARGIN + ROW * rows.length,
];

/** A PDF of that many pages, each just the table of `ROWS`, after `change` has had its way. */
export async function tablePdf(change = (_pdf, _page) => {}, pages = 1) {
  const pdf = await PDFDocument.create();
  for (let page = 0; page < pages; page++)
    await drawTable(pdf.addPage(sizeOf(ROWS, WIDTHS)), ROWS, WIDTHS);
  await change(pdf, pdf.getPage(0));
  return pdf.save({ updateFieldAppearances: false });
}

/** A page that is one picture, at 144 dpi. */
export async function scanPdf(png, change = (_pdf, _page) => {}) {
  const pdf = await PDFDocument.create();
  const picture = await pdf.embedPng(png);
  const { width, height } = picture.scale(0.5);
  const page = pdf.addPage([width, height]);
  page.drawImage(picture, { width, height });
  await change(pdf, page);
  return pdf.save();
}

/** Twelve pages. Every third has no header, and the sixth has no credit either. */
export async function statement() {
  const header = ["Date", "Description", "Debit", "Credit", "Balance"];
  const widths = [70, 110, 70, 70, 70];
  const names = ["Corner grocer", "Monthly rent", "Salary", "Water bill", "Book shop", "Refund"];
  const pdf = await PDFDocument.create();
  const all = [header];
  for (let page = 1; page <= 12; page++) {
    const body = names.map((name, line) => {
      const amount = (page * 17.35 + line * 9.1).toFixed(2);
      const sides = line % 3 === 2 && page !== 6 ? ["", amount] : [amount, ""];
      const date = `${10 + line}/${String(page).padStart(2, "0")}/2026`;
      return [date, name, ...sides, (5000 - page * 31.7 - line * 4.45).toFixed(2)];
    });
    const rows = page % 3 ? [header, ...body] : body;
    await drawTable(pdf.addPage(sizeOf(rows, widths)), rows, widths, { header: page % 3 > 0 });
    all.push(...body);
  }
  return { file: await pdf.save(), rows: all };
}
