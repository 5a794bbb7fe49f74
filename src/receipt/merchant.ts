import type { Line } from "./lines.ts";
import { plainWords } from "./roles.ts";

const GREETING =
  /^\W*(?:welcome (?:to|at)|thank(?:s| you) for \w+ (?:at|with)|willkommen (?:bei|im)|bienvenue (?:chez|au|à)|bienvenidos? a|benvenut[oi] (?:da|a)|bem-vindo ao?)\W*/i;
/** Words of the other lines at a receipt's head. */
const NOT_A_NAME = new Set(
  `receipt invoice bill copy duplicate customer welcome thank thanks you your order table tisch mesa tavolo tel phone fax www com date cashier
  server guest check survey feedback tax gst vat rechnung quittung kassenbon facture ticket factura fattura scontrino
  ricevuta documento fatura recibo street road avenue ave blvd rd jalan strasse rue calle`.split(
    /\s+/,
  ),
);
const COMPANY =
  /\b(?:ltd|llc|inc|plc|gmbh|sarl|s\.?r\.?l|s\.?a|sdn|bhd|restaurante?|ristorante|caf[eé]|market|hotel|grill|bar|store|enterprise|trading)\b/i;
const HEAD_LINES = 8;

/** The name is near the top, in large type, and mostly letters. */
export function merchantOf(head: Line[]): string | null {
  const heights = head.map(({ height }) => height).sort((a, b) => a - b);
  const usual = heights[heights.length >> 1];
  let [merchant, most]: [string | null, number] = [null, -2.5];
  let rank = 0;
  for (const { text, height } of head.slice(0, HEAD_LINES)) {
    const name = text
      .replace(GREETING, "")
      .replace(/\s+(?:tax )?(?:invoice|receipt|rechnung|facture|factura|fattura|fatura)\b.*$/i, "")
      .replace(/^[^\p{L}\d]+|[^\p{L}\d.)!]+$/gu, "");
    const letters = name.match(/\p{L}/gu)?.length ?? 0;
    if (letters < 3 || letters < name.replaceAll(" ", "").length / 2) continue;
    const misfit =
      plainWords(name).some((word) => NOT_A_NAME.has(word)) || /^\d{3,} |\d{5}|:/.test(name);
    const size = Math.min(1.5, 2 * Math.log(height / usual));
    const score =
      size -
      0.75 * rank +
      Number(COMPANY.test(name)) * 0.5 +
      Number(GREETING.test(text)) * 2 -
      (misfit ? 3 : 0) -
      (letters < 4 ? 1 : 0);
    if (!misfit) rank++;
    if (score > most) [merchant, most] = [name, score];
  }
  return merchant;
}
