// A page of the upload, with the cells drawn over it.
import type { Box } from "../image/bitmap.ts";
import { hullOf, IDENTITY, type Quad, quadOf } from "../image/geometry.ts";
import type { PageResult } from "../result.ts";
import { element, shape } from "./dom.ts";

export interface Picture {
  figure: HTMLElement;
  outline(quad: Quad, text: string): SVGElement;
}

/** A character's width in ems, near enough to fit text into a cell. */
const CHARACTER_WIDTH = 0.62;
/** Around the cells where there is no image, in the page's pixels. */
const MARGIN = 30;

/** Without an image, as for a PDF, the cells and their text are drawn on blank paper. */
export function drawPicture({ page, width, height }: PageResult, image: string | null): Picture {
  const svg = shape("svg", { "aria-hidden": "true" });
  const paper = element("div", { className: "paper" }, svg);
  const figure = element("figure", {}, element("div", { className: "frame" }, paper));
  let covered: Box | undefined;
  const frame = ([x0, y0, x1, y1]: Box): void => {
    svg.setAttribute("viewBox", `${x0} ${y0} ${x1 - x0} ${y1 - y0}`);
    paper.style.setProperty("--aspect", String((x1 - x0) / (y1 - y0)));
  };
  frame([0, 0, width, height]);
  if (image) {
    paper.prepend(element("img", { src: image, alt: "Your file, with the cells outlined" }));
  } else {
    const note = `Page ${page}. The browser cannot show this file, so only its cells are drawn.`;
    figure.append(element("figcaption", {}, note));
  }
  return {
    figure,
    outline(quad, text) {
      if (!image) {
        svg.append(label(quad, text));
        covered = hullOf([...quad, ...(covered ? quadOf(IDENTITY, covered) : [])]);
        frame(covered.map((side, index) => side + (index < 2 ? -MARGIN : MARGIN)) as Box);
      }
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
