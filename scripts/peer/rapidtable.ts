import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** RapidTable with RapidOCR, in a Python that has both: from an image's path to HTML. */
export function startRapidTable(python: string): {
  html(path: string): Promise<string>;
  stop(): void;
} {
  const child = spawn(python, [join(import.meta.dirname, "rapidtable.py")], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async html(path) {
      child.stdin.write(`${path}\n`);
      const { value, done } = await answers.next();
      if (done) throw new Error("RapidTable stopped");
      return JSON.parse(value);
    },
    stop: () => child.stdin.end(),
  };
}
