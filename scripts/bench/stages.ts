// Where the time goes. It is measured in Node, because workerd's clock stands still while it works.

import { extractTables, type Job } from "../../src/extract.ts";
import type { Reader } from "../../src/text/word.ts";
import { nodeRuntime } from "../../wasm/node.ts";

/** The mean milliseconds of each stage, for each named group of jobs. */
export async function stagesOf(
  groups: Record<string, Job[]>,
): Promise<Record<string, Record<string, number>>> {
  let spent: Record<string, number> = {};
  const timed =
    <Args extends unknown[], Result>(stage: string, work: (...args: Args) => Promise<Result>) =>
    async (...args: Args): Promise<Result> => {
      const start = performance.now();
      const result = await work(...args);
      spent[stage] = (spent[stage] ?? 0) + performance.now() - start;
      return result;
    };
  const plain = nodeRuntime();
  for (const [graph, session] of Object.entries((await plain.network()).sessions))
    Reflect.set(session, "run", timed(graph, session.run.bind(session)));
  const runtime: typeof plain = {
    ...plain,
    decode: timed("file", plain.decode),
    async open(bytes) {
      const document = await timed("file", plain.open)(bytes);
      return { ...document, page: timed("file", document.page) };
    },
  };
  // The reader's clock starts once the structure, which it waits for, is known.
  const watched = (reader: Reader): Reader => ({
    ...reader,
    read: async (bitmap, regions) =>
      timed("OCR", reader.read)(bitmap, Promise.resolve(await regions)),
  });
  const means: Record<string, Record<string, number>> = {};
  for (const [name, jobs] of Object.entries(groups)) {
    await extractTables(jobs[0], runtime);
    spent = {};
    const start = performance.now();
    for (const { text, ...job } of jobs)
      await extractTables({ ...job, text: text && "read" in text ? watched(text) : text }, runtime);
    spent.TypeScript = Object.values(spent).reduce(
      (rest, own) => rest - own,
      performance.now() - start,
    );
    means[name] = Object.fromEntries(
      Object.entries(spent).map(([stage, sum]) => [stage, Number((sum / jobs.length).toFixed(1))]),
    );
  }
  return means;
}
