// The page's states: waiting for a file, working, asking for something, and showing the result.
import { extractReceipt, extractTables, Problem, type ProblemCode } from "../client/index.ts";
import type { FormatName } from "../formats/formats.ts";
import { LIMITS } from "../limits.ts";
import { PROBLEMS } from "../problem.ts";
import type { Extraction } from "../table.ts";
import { countDoubts, markSaved, mayDiscard, watchCorrections } from "./corrections.ts";
import { byId, counted } from "./dom.ts";
import { copy, download } from "./export.ts";
import { drawResult } from "./result.ts";
import { curlOf, fetchOf } from "./snippets.ts";
import { onFile, type Route } from "./sources.ts";

/** Refusals that a field cures, where the API's own wording speaks of headers and options. */
const QUESTIONS: Partial<Record<ProblemCode, { field: string; ask: string; again?: string }>> = {
  unauthorized: {
    field: "key",
    ask: "This service needs an API key.",
    again: "That key was not accepted.",
  },
  challenge_failed: {
    field: "key",
    ask: "This service asks for a Turnstile check, which this page does not show. Use an API key.",
  },
  locked_file: {
    field: "password",
    ask: "This PDF needs its password.",
    again: "That password did not open the PDF.",
  },
  too_many_pages: {
    field: "pages",
    ask: `This file has too many pages. Choose at most ${LIMITS.pages}, as in 1-${LIMITS.pages}.`,
  },
};
/** The others are made from the tables, which a receipt's view does not show. */
const RECEIPT_FORMATS = ["xlsx", "csv", "json"];

const form = byId<HTMLFormElement>("request");
const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
const url = new URL(".", location.href).href;

let file: File | undefined;
let running: AbortController | undefined;

function setState(state: "idle" | "working" | "failed" | "done", status = ""): void {
  document.body.dataset.state = state;
  byId("status").textContent = status;
  if (state !== "failed") byId("error").replaceChildren();
}

async function run(source: File): Promise<void> {
  running?.abort();
  running = new AbortController();
  const { signal } = running;
  setState("working", `Reading ${source.name}…`);
  const given = [...new FormData(form)].filter(([, value]) => value !== "");
  const { route, key, ...options } = Object.fromEntries(given) as Record<string, string>;
  try {
    const extract = route === "receipts" ? extractReceipt : extractTables;
    const [extraction, image] = await Promise.all([
      extract(source, { ...options, url, key: key?.trim(), signal }),
      preview(source),
    ]);
    if (signal.aborted) return;
    const made = { address: `${url}v1/${route}`, fileName: source.name, options, hasKey: !!key };
    byId("curl").textContent = curlOf(made);
    byId("fetch").textContent = fetchOf(made);
    // Safari shows the first page of a TIFF or a PDF, which is not the picture of the others.
    show(extraction, source.name, extraction.pageCount === 1 ? image : null, options.locale);
  } catch (error) {
    if (!signal.aborted) fail(error);
  }
}

/** Shows the file while it is read. Gives its address, or null if the browser cannot show it. */
async function preview(source: File): Promise<string | null> {
  const image = byId<HTMLImageElement>("preview");
  URL.revokeObjectURL(image.src);
  image.hidden = true;
  const address = URL.createObjectURL(source);
  image.src = address;
  const loaded = await new Promise<boolean>((resolve) => {
    image.onload = image.onerror = () => resolve(image.naturalWidth > 0);
  });
  image.hidden = !loaded;
  return loaded ? address : null;
}

function show(answer: Extraction, name: string, image: string | null, locale?: string): void {
  const { receipt, tables } = answer;
  // Of a file that is no receipt, the tables are shown and so are what is saved.
  const extraction = { ...answer, receipt: receipt ?? undefined };
  const found = tables.length > 0 ? counted(tables.length, "table") : "no table";
  const summary = receipt
    ? `Found a receipt with ${counted(receipt.items.length, "item")}`
    : `Found ${receipt === null ? `no receipt ${tables.length > 0 ? "but" : "and"} ` : ""}${found}`;
  byId("summary").textContent = `${summary} in ${name}`;
  byId("pages").replaceChildren(...drawResult(extraction, image));
  byId("actions").hidden = byId("hint").hidden = !receipt && tables.length === 0;
  for (const button of byId("downloads").querySelectorAll("button")) {
    button.hidden = !!receipt && !RECEIPT_FORMATS.includes(button.value);
    button.onclick = () =>
      download(extraction, button.value as FormatName, name, locale).then(markSaved);
  }
  byId("copy").onclick = () => confirmCopy(byId("copy"), () => copy(extraction).then(markSaved));
  countDoubts();
  setState("done");
  byId("summary").focus();
  // On a phone the controls above would fill half of the screen.
  if (matchMedia("(width < 50rem)").matches) byId("summary").scrollIntoView();
}

function fail(error: unknown): void {
  const problem = error instanceof Problem ? error : null;
  const question = problem && QUESTIONS[problem.code];
  const input = question && field(question.field);
  const wording = (input?.value && question?.again) || question?.ask;
  const title = problem ? `${PROBLEMS[problem.code].title}. ` : "";
  const unreached = !problem && (error as Error).cause instanceof TypeError;
  setState("failed");
  byId("error").textContent = unreached
    ? "The service could not be reached. Check your connection and try again."
    : (wording ?? title + (error as Error).message);
  byId("retry").hidden = !file;
  if (!input) return;
  (input.closest("label") as HTMLElement).hidden = false;
  input.closest("details")?.toggleAttribute("open", true);
  input.focus();
  input.select();
}

async function confirmCopy(button: HTMLElement, write: () => Promise<void>): Promise<void> {
  const label = button.dataset.label ?? button.textContent;
  button.dataset.label = label;
  try {
    await write();
    button.textContent = "Copied";
  } catch {
    button.textContent = "The browser did not allow copying";
  }
  setTimeout(() => button.replaceChildren(label), 2000);
}

onFile(
  (chosen, route?: Route) => {
    if (!mayDiscard()) return;
    file = chosen;
    if (route) field("route").value = route;
    // These belong to the file before.
    field("pages").value = field("password").value = "";
    byId("password").hidden = true;
    run(chosen);
  },
  (error) => {
    if (!mayDiscard()) return;
    running?.abort();
    fail(error);
  },
);
form.onsubmit = (event) => {
  event.preventDefault();
  if (file && mayDiscard()) run(file);
};
// Refusing the click keeps the choice as it was.
byId("route").onclick = ({ target }) => !(target instanceof HTMLInputElement) || mayDiscard();
byId("route").onchange = () => form.requestSubmit();
byId("cancel").onclick = () => {
  running?.abort();
  setState("idle");
};
watchCorrections();
for (const id of ["curl", "fetch"]) {
  const button = byId(`copy-${id}`);
  button.onclick = () =>
    confirmCopy(button, () => navigator.clipboard.writeText(byId(id).textContent));
}
