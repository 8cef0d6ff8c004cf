import { plot, type PlotOptions } from "@observablehq/plot";

/** One entry of a figure's key. */
export interface KeyEntry {
  readonly label: string;
  readonly colour: string;
  /** A dot where absent. */
  readonly shape?: "dot" | "ring" | "square" | "diamond" | "line" | "dashes" | "tick";
}

/**
 * A chart as Observable Plot's options, made from plain data by a function of its own. Titles belong
 * to the page, and `key` takes the place of Plot's legends, which need a browser. A mark's
 * `tip: true` shows in the browser and does no harm elsewhere.
 */
export interface Figure
  extends Omit<PlotOptions, "title" | "subtitle" | "caption" | "figure" | "style"> {
  /** What the chart shows, for someone who cannot see it. */
  readonly ariaLabel: string;
  readonly key?: readonly KeyEntry[];
}

/** A figure, or a function that lays one out for a width in pixels. */
export type FigureSource = Figure | ((width: number) => Figure);

export const DEFAULT_WIDTH = 640;

export function figureAt(source: FigureSource, width: number): Figure {
  return { ...(typeof source === "function" ? source(width) : source), width };
}

/** Draws into `document`, with no inline styles, which a content security policy would refuse. */
export function drawFigure(figure: Figure, document: Document): SVGSVGElement {
  const svg = plot({ ...figure, className: "plot", figure: false, document }) as SVGSVGElement;
  svg.querySelector("style")?.remove();
  svg.setAttribute("role", "img");
  svg.setAttribute("font-size", "11");
  // Plot labels every mark, which ARIA forbids on elements with no role.
  for (const mark of svg.querySelectorAll("[aria-label]")) {
    mark.setAttribute("data-mark", mark.getAttribute("aria-label")!);
    mark.removeAttribute("aria-label");
  }
  return svg;
}
