// Which of a file's pages a request reads.
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";

const RANGE = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/;

/** `wanted` is as `1-3,5`. The numbers come in order, each once, and none is past the end. */
export function choosePages(pageCount: number, wanted = `1-${pageCount}`): number[] {
  const ranges = wanted.split(",").map((range) => {
    const [, first, last = first] = RANGE.exec(range) ?? [];
    if (Number(first) >= 1 && Number(last) >= Number(first))
      return [Number(first), Math.min(Number(last), pageCount)];
    throw new Problem("bad_option", "Give pages as 1-3,5: counted from 1, each range upwards.");
  });
  const numbers: number[] = [];
  for (const [first, last] of ranges.sort(([a], [b]) => a - b)) {
    const next = Math.max(first, (numbers.at(-1) ?? 0) + 1);
    if (numbers.length + last - next + 1 > LIMITS.pages) {
      throw new Problem(
        "too_many_pages",
        `The file has ${pageCount} pages, and a request reads at most ${LIMITS.pages}. Send it once for each part, with pages=1-${LIMITS.pages} and so on.`,
        { facts: { pageCount, maxPages: LIMITS.pages } },
      );
    }
    for (let number = next; number <= last; number++) numbers.push(number);
  }
  if (numbers.length > 0) return numbers;
  throw new Problem(
    "bad_option",
    `The file ends at page ${pageCount}, before all of those in pages. Ask for one that it has.`,
    { facts: { pageCount } },
  );
}
