// Steps through the doubtful cells, and keeps corrections from being lost unawares.
import { byId, counted } from "./dom.ts";
import { enter } from "./sheet.ts";

const doubtfulCells = (): HTMLElement[] => [
  ...byId("pages").querySelectorAll<HTMLElement>("table .doubtful"),
];

let unsaved = false;
let checked: HTMLElement | undefined;

export function countDoubts(): void {
  const { length } = doubtfulCells();
  byId("doubts").hidden = length === 0;
  byId("doubts").textContent = `Check ${counted(length, "doubtful cell")}`;
}

export function markSaved(): void {
  unsaved = false;
}

export function mayDiscard(): boolean {
  if (unsaved && confirm("Your corrections have not been copied or downloaded. Discard them?"))
    markSaved();
  return !unsaved;
}

export function watchCorrections(): void {
  byId("pages").oninput = () => {
    unsaved = true;
    countDoubts();
  };
  byId("doubts").onclick = () => {
    const cells = doubtfulCells();
    const follows = (cell: HTMLElement): boolean =>
      !!checked?.isConnected &&
      checked.compareDocumentPosition(cell) === Node.DOCUMENT_POSITION_FOLLOWING;
    checked = cells.find(follows) ?? cells[0];
    enter(checked);
  };
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
}
