// The ways in which a file reaches the page.
import { byId } from "./dom.ts";

export type Route = "tables" | "receipts";

/** A sample says what it is. `fail` gets what went wrong before there was a file. */
export function onFile(
  take: (file: File, route?: Route) => void,
  fail: (error: unknown) => void,
): void {
  const takeOne = (files: FileList | null | undefined): void => {
    if (files && files.length > 1) fail(new Error("Give one file at a time."));
    else if (files?.length) take(files[0]);
  };

  for (const id of ["pick", "photograph"]) {
    const input = byId<HTMLInputElement>(`${id}-input`);
    byId(id).onclick = () => input.click();
    input.onchange = () => {
      takeOne(input.files);
      // Otherwise choosing the same file again would be no change.
      input.value = "";
    };
  }

  document.onpaste = ({ target, clipboardData }) => {
    // Cells copied from a spreadsheet come with a picture of themselves.
    const typing = (target as Element).closest?.("[contenteditable], input");
    if (!(typing && clipboardData?.types.includes("text/plain"))) takeOne(clipboardData?.files);
  };

  const drag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", event.type === "dragover");
    if (event.type === "drop") takeOne(event.dataTransfer.files);
  };
  Object.assign(document, { ondragover: drag, ondragleave: drag, ondrop: drag });

  for (const button of byId("samples").querySelectorAll("button")) {
    const { src } = button.querySelector("img") as HTMLImageElement;
    button.onclick = () =>
      fetch(src)
        .then((reply) => reply.blob())
        .then((blob) => new File([blob], src.replace(/.*\//, ""), blob))
        .then((file) => take(file, button.value as Route), fail);
  }
}
