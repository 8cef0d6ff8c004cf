import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { DEFAULT_WIDTH, figureAt, type FigureSource } from "./figure.ts";
import { Key } from "./key.tsx";
import { figureOf, type NamedFigure } from "./named-figures.ts";
import { figureToNode } from "./svg.ts";

/** Up to this width a drawing is still legible when it is scaled down to fit a phone. */
export const COMPACT_WIDTH = 400;
const PHONE_WIDTH = 340;

interface ChartProps {
  readonly figure: FigureSource;
  readonly width?: number;
  readonly title?: string;
  /** The caption. */
  readonly children?: ComponentChildren;
}

/**
 * A figure with its key and caption, for pages without scripts; it needs `CHART_STYLES`. A wide one
 * is drawn a second time for phones, where scaling it down would make its text too small.
 */
export function Chart({ figure, width = DEFAULT_WIDTH, title, children }: ChartProps): VNode {
  const full = figureAt(figure, width);
  const compact = width <= COMPACT_WIDTH;
  return (
    <figure class="chart">
      {title && <p class="chart-title">{title}</p>}
      <Key entries={full.key} />
      {figureToNode(full, compact ? {} : { class: "plot plot-wide" })}
      {!compact && figureToNode(figureAt(figure, PHONE_WIDTH), { class: "plot plot-narrow" })}
      {children && <figcaption>{children}</figcaption>}
    </figure>
  );
}

/** How a page of the web app draws a figure, with tips and links. A report has no such way. */
export const DrawLive = createContext<((named: NamedFigure) => VNode) | undefined>(undefined);

/** A chart that is live in the web app, and a plain drawing in a report. */
export function NamedChart(
  { width, title, children, ...named }: NamedFigure & Omit<ChartProps, "figure">,
): VNode {
  const drawLive = useContext(DrawLive);
  if (!drawLive) return <Chart figure={figureOf(named)} {...{ width, title, children }} />;
  return (
    <figure class="chart">
      {title && <p class="chart-title">{title}</p>}
      {drawLive(named)}
      {children && <figcaption>{children}</figcaption>}
    </figure>
  );
}
