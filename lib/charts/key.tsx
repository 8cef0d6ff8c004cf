import type { VNode } from "preact";
import type { KeyEntry } from "./figure.ts";

const CIRCLE = "M5 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
const SHAPES = {
  dot: { d: CIRCLE, stroke: "none" },
  ring: { d: CIRCLE, fill: "none" },
  square: { d: "M3 1h12v12h-12z", stroke: "none" },
  diamond: { d: "M9 1l4 6l-4 6l-4-6z", stroke: "none" },
  line: { d: "M0 7h18" },
  tick: { d: "M9 0v14" },
  dashes: { d: "M0 7h18", "stroke-dasharray": "4 3" },
};

/** Says what a figure's colours mean. It needs neither Plot nor a browser. */
export function Key({ entries = [] }: { entries?: readonly KeyEntry[] }): VNode | null {
  if (entries.length === 0) return null;
  return (
    <p class="chart-key">
      {entries.map(({ label, colour, shape = "dot" }) => (
        <span key={label}>
          <svg width="18" height="14" aria-hidden="true">
            <path fill={colour} stroke={colour} stroke-width="1.75" {...SHAPES[shape]} />
          </svg>{" "}
          {label}
          {" "}
        </span>
      ))}
    </p>
  );
}
