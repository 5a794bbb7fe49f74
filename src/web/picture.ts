// A page of the upload, with the cells drawn over it.
import { hullOf, type Quad } from "../image/geometry.ts";
import type { PageResult } from "../result.ts";
import { element, shape } from "./dom.ts";

export interface Picture {
  figure: HTMLElement;
  outline(quad: Quad, text: string): SVGElement;
}

/** A character's width in ems, near enough to fit text into a cell. */
const CHARACTER_WIDTH = 0.62;

/** Without an image, as for a PDF, the cells and their text are drawn on a blank page. */
export function drawPicture({ page, width, height }: PageResult, image: string | null): Picture {
  const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
  const paper = element("div", { className: "paper" }, svg);
  paper.style.setProperty("--aspect", String(width / height));
  const figure = element("figure", {}, element("div", { className: "frame" }, paper));
  if (image) {
    paper.prepend(element("img", { src: image, alt: "Your file, with the cells outlined" }));
  } else {
    const note = `Page ${page}. The browser cannot show this file, so only its cells are drawn.`;
    figure.append(element("figcaption", {}, note));
  }
  return {
    figure,
    outline(quad, text) {
      if (!image) svg.append(label(quad, text));
      return svg.appendChild(shape("polygon", { points: quad.join(" ") }));
    },
  };
}

function label(quad: Quad, text: string): SVGElement {
  const [x0, y0, x1, y1] = hullOf(quad);
  const fitting = (x1 - x0) / (CHARACTER_WIDTH * (text.length + 1));
  const size = Math.min(0.5 * (y1 - y0), fitting);
  const made = shape("text", { x: (x0 + x1) / 2, y: (y0 + y1) / 2, "font-size": size });
  made.textContent = text;
  return made;
}

/** Scrolls the picture's frame, but never the page, until the outline shows. */
export function reveal(outline: SVGElement): void {
  const frame = outline.closest(".frame") as HTMLElement;
  const [inner, outer] = [outline.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    frame.scrollBy({ top: (inner.top + inner.bottom - outer.top - outer.bottom) / 2 });
  }
}
