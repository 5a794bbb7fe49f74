import type { Extraction } from "../../src/table.ts";
import { Random, times } from "../synth/random.ts";
import { type Bad, badCases, type Call, type Good, goodCases } from "./cases.ts";
import type { GaugedWorkers, Memory } from "./gauged.ts";

export const KEYS = ["first", "second"];
const BAD_SHARE = 0.1;
const SAMPLE_MS = 2000;
const REFERENCE_MARK = "#reference#";

export interface Plan {
  requests: number;
  concurrent: number;
  /** Each ends with all requests answered, and a reading of the memory at rest. */
  rounds: number;
  /** Whether to send a photo and bodies near the limit. */
  large: boolean;
}

export interface Report {
  outcomes: Record<"right" | "bad" | "busy", number>;
  /** Every answer that is neither right nor a clean refusal. */
  faults: string[];
  atRest: Record<string, Memory>[];
  /** Taken while requests were running. */
  underLoad: Record<string, Memory>[];
}

interface Answer {
  status: number;
  text: string;
  /** Whether it is a well-formed problem. */
  clean: boolean;
}

async function send(url: URL, key: string, { query, headers, ...call }: Call): Promise<Answer> {
  const init = {
    ...call,
    method: "POST",
    duplex: "half",
    headers: { Authorization: `Bearer ${key}`, ...headers },
  };
  try {
    const response = await fetch(new URL(`/v1/tables?${query}`, url), init);
    const clean =
      response.headers.get("Content-Type") === "application/problem+json" &&
      (response.status !== 503 || response.headers.has("Retry-After"));
    return { status: response.status, text: await response.text(), clean };
  } catch (error) {
    return { status: 0, text: `${error} ${(error as Error).cause}`, clean: false };
  }
}

/** Two decoders can read a JPEG a grey level apart, so confidences and boxes are left out. */
function gistOf({ status, text }: Answer): string {
  if (status !== 200) return text;
  const { pages, tables }: Extraction = JSON.parse(text);
  return JSON.stringify([pages, tables.map(({ html }) => html)]);
}

/** A right answer has the pages, cells and text that the same request got alone. */
export async function runLoad({ url, memory }: GaugedWorkers, plan: Plan): Promise<Report> {
  const [goods, bads, random] = [await goodCases(plan.large), await badCases(), new Random(1)];
  const report: Report = {
    outcomes: { right: 0, bad: 0, busy: 0 },
    faults: [],
    atRest: [],
    underLoad: [],
  };
  const references = new Map<Good, string>();
  for (const good of goods) {
    const answer = await send(url, KEYS[0], good.call(REFERENCE_MARK));
    references.set(good, gistOf(answer));
    if (JSON.parse(answer.text).tables?.[0]?.rows !== good.rows)
      report.faults.push(`${good.name}, alone: ${answer.text.slice(0, 200)}`);
  }
  const weights = Object.fromEntries(goods.map(({ weight }, index) => [index, weight]));

  function note(name: string, answer: Answer, expected: "right" | "bad" | false): void {
    const outcome = answer.status === 503 && answer.clean ? "busy" : expected;
    if (outcome) report.outcomes[outcome]++;
    else report.faults.push(`${name}: ${answer.status} ${answer.text.slice(0, 200)}`);
  }
  async function tryGood(good: Good, mark: string): Promise<void> {
    const answer = await send(url, random.pick(KEYS), good.call(mark));
    const reference = references.get(good)?.replaceAll(REFERENCE_MARK, mark);
    note(good.name, answer, gistOf(answer) === reference && "right");
  }
  async function tryBad({ name, statuses, call }: Bad): Promise<void> {
    const answer = await send(url, random.pick(KEYS), call(random));
    note(
      name,
      answer,
      statuses.includes(answer.status) && (answer.status < 400 || answer.clean) && "bad",
    );
  }

  let sent = 0;
  for (let round = 1; round <= plan.rounds; round++) {
    const end = (round * plan.requests) / plan.rounds;
    const callers = times(plan.concurrent, async () => {
      while (sent < end) {
        const mark = `#${String(sent++).padStart(REFERENCE_MARK.length - 2, "0")}#`;
        if (random.chance(BAD_SHARE)) await tryBad(random.pick(bads));
        else await tryGood(goods[Number(random.weighted(weights))], mark);
      }
    });
    const finished = Promise.all(callers).then(() => true);
    const pause = (): Promise<boolean> =>
      new Promise((resolve) => setTimeout(resolve, SAMPLE_MS, false));
    do report.underLoad.push(await memory());
    while (!(await Promise.race([finished, pause()])));
    report.atRest.push(await memory());
  }
  return report;
}
