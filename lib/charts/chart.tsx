import type { ComponentChildren, VNode } from "preact";
import { DEFAULT_WIDTH, figureAt, type FigureSource } from "./figure.ts";
import { Key } from "./key.tsx";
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
