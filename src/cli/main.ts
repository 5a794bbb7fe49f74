#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { parseCommand } from "./command.ts";
import { explain, run } from "./run.ts";

const EXIT = { done: 0, someFailed: 1, wrongCommand: 2 };

// By default V8 also optimises onnxruntime's large start-up functions, which run once, and the
// process cannot exit until it has. The kernels still pass this budget within one table.
setFlagsFromString("--wasm-tiering-budget=100000000");

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.exitCode = (await run(parseCommand(process.argv))) ? EXIT.done : EXIT.someFailed;
} catch (error) {
  // Commander has printed its own message, or the help.
  const printed = error instanceof CommanderError;
  if (!printed) console.error(`edgetab: ${explain(error).replace(/^options\./, "--")}`);
  process.exitCode = printed && error.exitCode === 0 ? EXIT.done : EXIT.wrongCommand;
}
