#!/usr/bin/env node
import { CommanderError } from "commander";
import { parseCommand } from "./command.ts";
import { explain, run } from "./run.ts";

const EXIT = { done: 0, someFailed: 1, wrongCommand: 2 };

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
