import type { JSX } from "preact";

/** SVG text in which the bar of c̄ is placed by hand, since few fonts place it well. */
export function PlotText(
  { text, ...attributes }: { text: string } & JSX.SVGAttributes<SVGTextElement>,
): JSX.Element {
  return (
    <text {...attributes}>
      {text.split(/(c̄)/).map((piece, index) =>
        piece === "c̄" ? <tspan key={index} class="barred" dx="0 -0.42em">cˉ</tspan> : piece
      )}
    </text>
  );
}
