// What a line's words say that its amount is, in English, German, French, Spanish, Italian,
// Portuguese and Dutch, with a few words of other languages.
import { distance } from "fastest-levenshtein";

/** The first that matches counts. Spaces in a phrase are optional, and `*` lets a word go on. */
const PHRASES = {
  note: `you saved, you save, total saving*, your saving*, total saved, tax exempt, compare at, reg price, regular price,
    total item*, total qty, total quantity, qty total, item count, items sold, no of item*, points, sie sparen,
    gespart, ahorr*, suggested, tip guide, carried forward, brought forward, ubertrag, punkte, puntos, punti`,
  change: `change, change due, cash back, ruckgeld, wechselgeld, zuruck, rendu, monnaie, cambio, vuelto,
    resto, troco, wisselgeld, terug, tilbage, kembali*, baki`,
  subtotal: `sub total, sub tot, sub ttl, subttl, sb tl, zwischensumme, zw summe, sous total, total ht, montant ht,
    subtotale, subtotaal, sottototale, imponibile, base imponible, netto, nettobetrag, nettoumsatz,
    total excl*, total before, taxable, item total, food total, net sales, merchandise`,
  due: `grand total, total due, amount due, balance due, payment due, amt due, total payable, amount payable,
    amt payable, to pay, total incl*, total after, total with, rounded total, total rounded,
    nett total, total ttc, a payer, zu zahlen, zahlbetrag, endbetrag, rechnungsbetrag, gesamtbetrag, a pagar,
    da pagare, totale complessivo, te betalen, summe inkl*, gesamt inkl*`,
  rounding: `round*, rundung, arrondi, redondeo, arrotondamento, arredondamento, afronding, adj, adjustment`,
  tip: `tip, tips, gratuity, grat, trinkgeld, pourboire, propina, mancia, gorjeta, fooi`,
  discount: `discount*, disc, coupon, promo, promotion, voucher, saving*, loyalty, off, less, rabatt, nachlass,
    remise, reduction, descuento, dto, sconto, desconto, korting, diskon`,
  tax: `tax, taxes, salestax, stax, tx, vat, gst, hst, pst, qst, cgst, sgst, sst, mwst, ust, mehrwertsteuer, steuer,
    umsatzsteuer, tva, taxe, tps, tvq, iva, igv, impuesto*, imposta, imposto*, icms, btw, moms, pajak, ppn`,
  fee: `service*, serv, svc, fee, surcharge, delivery, shipping, postage, handling, bedienung, versand*,
    gebuhr, livraison, frais, servicio, envio, servizio, spedizione, servico, entrega`,
  tender: `cash, tender*, tend, paid, payment, received, bar, gegeben, bargeld, especes, espece, efectivo, entregado,
    contanti, contante, pagato, dinheiro, numerario, contant, kontant, tunai`,
  card: `visa, mastercard, master card, amex, american express, maestro, discover, debit, credit, card, eftpos,
    karte, kartenzahlung, girocard, ec, carte, cb, tarjeta, carta, bancomat, cartao, multibanco, pin, kaart`,
  total: `total, net amount, tot, ttl, tl, totl, balance, amount, due, summe, gesamt*, betrag, brutto, montant, importe, totale,
    importo, valor, totaal, bedrag, jumlah, i alt, bill`,
};

export type Role = keyof typeof PHRASES | "item";

export const ADJUSTING: Role[] = ["tax", "tip", "fee", "discount", "rounding"];

const VOCABULARY = Object.entries(PHRASES).map(([role, list]) => ({
  role: role as Role,
  phrases: list
    .split(",")
    .map((phrase) => ({ letters: phrase.replace(/[\s*]/g, ""), open: phrase.endsWith("*") })),
}));

/** Lower-case words without accents, with the digits that a reader takes letters for put back. */
export function plainWords(text: string): string[] {
  return (
    text
      .normalize("NFD")
      .replace(/\p{M}|(?<=\b\p{L})\.(?=\p{L}\b)/gu, "")
      .replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, " ")
      .toLowerCase()
      .replace(/(?<=\p{L})0(?=\p{L})/gu, "o")
      .replace(/(?<=\p{L}a)[1!|](?!\d)/gu, "l")
      .match(/\p{L}+/gu) ?? []
  );
}

export function roleOf(label: string): Role {
  // What stands between `total` and `including` or `excluding` does not change which sum it is.
  const words = plainWords(label)
    .slice(0, 12)
    .join(" ")
    .replace(/\btotal (?:\w+ ){0,3}?(?:[il]n|(ex))c(?:l\w*)?\b/, (_, ex) => `total ${ex ?? "in"}cl`)
    .split(" ");
  // Runs of up to three words, written together.
  const runs = words.flatMap((_, from) =>
    [1, 2, 3].map((length) => words.slice(from, from + length).join("")),
  );
  const find = (
    matches: (run: string, letters: string, open: boolean) => boolean,
  ): Role | undefined =>
    VOCABULARY.find(({ phrases }) =>
      phrases.some(({ letters, open }) => runs.some((run) => matches(run, letters, open))),
    )?.role;
  const exactly = (run: string, letters: string, open: boolean): boolean =>
    open ? run.startsWith(letters) : run === letters;
  // Short words are told from their neighbours by one letter, so only a short label may have a wrong one.
  const nearly = (run: string, letters: string): boolean =>
    letters.length >= (words.length <= 2 ? 5 : 8) &&
    Math.abs(run.length - letters.length) <= 1 &&
    distance(run, letters) <= 1;
  const role = find(exactly);
  if (role !== undefined && role !== "total") return role;
  const misread = find(nearly);
  if (misread === "subtotal" || misread === "due") return misread;
  return role ?? (misread === "total" || misread === "change" ? misread : "item");
}
