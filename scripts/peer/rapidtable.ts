import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** RapidTable with RapidOCR, in a Python that has both: from an image's path to HTML. */
export function startRapidTable(python: string): {
  html(path: string): Promise<string>;
  /** RapidOCR alone. */
  words(path: string): Promise<string>;
  stop(): void;
} {
  const child = spawn(python, [join(import.meta.dirname, "rapidtable.py")], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const asking =
    (task: string) =>
    async (path: string): Promise<string> => {
      child.stdin.write(`${task} ${path}\n`);
      const { value, done } = await answers.next();
      if (done) throw new Error("RapidTable stopped");
      return JSON.parse(value);
    };
  return { html: asking("html"), words: asking("words"), stop: () => child.stdin.end() };
}
