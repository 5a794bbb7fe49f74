const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** A bar on standard error, where that is a terminal, with messages printed above it. */
export class Progress {
  readonly #files: number;
  #line = "";

  constructor(files: number) {
    this.#files = files;
  }

  /** `done` counts files, and parts of one. */
  show(done: number, label: string): void {
    const filled = Math.round((BAR_WIDTH * done) / this.#files);
    const bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
    this.#draw(`${bar} ${Math.floor(done)}/${this.#files} ${label}`);
  }

  note(message: string): void {
    const line = this.#line;
    this.clear();
    process.stderr.write(`edgetab: ${printable(message)}\n`);
    this.#draw(line);
  }

  clear(): void {
    this.#draw("");
  }

  #draw(line: string): void {
    const { isTTY, columns } = process.stderr;
    if (!isTTY || (line === "" && this.#line === "")) return;
    this.#line = line;
    process.stderr.write(CLEAR_LINE + printable(line).slice(0, (columns || 80) - 1));
  }
}

/** A file's name could otherwise steer the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");
