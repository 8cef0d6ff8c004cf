import type { VNode } from "preact";
import { Chart } from "../chart.tsx";
import type { Figure } from "../figure.ts";

const WIDTH = 290;
const MOST_OPEN = 24;

type Titled = readonly [title: string, figure: Figure];

/** A chart for each skill. Those past the first few are folded away. */
export function SmallCharts({ charts }: { charts: readonly Titled[] }): VNode {
  const grid = (some: readonly Titled[]): VNode => (
    <div class="grid small">
      {some.map(([title, figure]) => <Chart key={title} {...{ title, figure }} width={WIDTH} />)}
    </div>
  );
  return (
    <>
      {grid(charts.slice(0, MOST_OPEN))}
      {charts.length > MOST_OPEN && (
        <details>
          <summary>The other {(charts.length - MOST_OPEN).toLocaleString("en")}</summary>
          {grid(charts.slice(MOST_OPEN))}
        </details>
      )}
    </>
  );
}
