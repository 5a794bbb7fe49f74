import { expect, test } from "vitest";
import { characterError } from "../../scripts/eval/characters.ts";
import { teds, treeOf } from "../../scripts/eval/teds.ts";

const tree = (rows) => treeOf(`<table>${rows.map((row) => `<tr>${row}</tr>`).join("")}</table>`);
const cells = (...texts) => texts.map((text) => `<td>${text}</td>`).join("");
const truth = tree([cells("ab", "cd"), cells("ef", "gh")]);

test.each([
  ["the same table", [cells("ab", "cd"), cells("ef", "gh")], 0, 0],
  ["half of one text", [cells("ab", "cd"), cells("ef", "gx")], 0, 0.5],
  ["a lost row", [cells("ab", "cd")], 3, 3],
  ["a merge", ['<td colspan="2">ab</td>', cells("ef", "gh")], 2, 2],
  // Deleting both rows and inserting one keeps all four cells.
  ["two rows as one", [cells("ab", "cd", "ef", "gh")], 3, 3],
  ["no table", [], 6, 6],
])("%s costs its edits out of six nodes", (_, rows, structureEdits, edits) => {
  expect(teds(truth, tree(rows), false)).toBeCloseTo(1 - structureEdits / 6);
  expect(teds(tree(rows), truth, true)).toBeCloseTo(1 - edits / 6);
});

test("sections, inline tags and white space do not count", () => {
  const marked =
    "<table><thead><tr><th><b>ab</b></th><th> cd\n</th></tr></thead><tbody><tr><td>e<i>f</i></td><td>gh</td></tr></tbody></table>";
  expect(treeOf(marked)).toEqual(truth);
});

test("character error joins a line's pieces, and counts what is missed and what is made up", () => {
  const word = (text, x0, x1, y = 0) => ({ text, box: [x0, y, x1, y + 10] });
  const labels = [word("TOTAL DUE", 0, 90), word("9.50", 100, 140), word("CASH", 0, 40, 20)];
  const read = [word("due 9.60", 45, 140), word("Total", 0, 50), word("xx", 0, 20, 50)];
  expect(characterError(labels, read)).toEqual({ "character error": [1 + 4 + 2, 16] });
});
