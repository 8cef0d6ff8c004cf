import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Point } from "../../lib/bayes/geometry.ts";
import { AREA, BOTTOM, type Handle, inArea, type Plane } from "../../lib/bayes/lab/plane.ts";
import type { Rule } from "../../lib/bayes/rule.ts";

const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
};

interface Props {
  readonly handle: Handle;
  readonly plane: Plane;
  readonly plot: string;
  readonly onMove: (rule: Rule) => void;
}

/** A handle whose line has left the plot waits at the edge, so that it can be pulled back. */
export function LineHandle({ handle, plane, plot, onMove }: Props): JSX.Element {
  const place = inArea(plane.toDrawing(handle.point));
  /** The handle as it was grabbed, so that the line's other end holds still, and where. */
  const grabbed = useRef<{ handle: Handle; offset: number } | undefined>(undefined);
  const { axis } = handle;
  const moveTo = (held: Handle, position: number): void =>
    onMove(held.moveTo(plane.fromDrawing(inArea({ ...place, [axis]: position }))));

  function press(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(handle, place[axis] + step * (event.shiftKey ? 10 : 1) * (axis === "y" ? -1 : 1));
  }

  const share = axis === "y"
    ? (BOTTOM - place.y) / AREA.height
    : (place.x - AREA.left) / AREA.width;
  return (
    <g
      class={`grip along-${axis}`}
      transform={`translate(${place.x} ${place.y})`}
      role="slider"
      tabindex={0}
      aria-label={`${handle.label}, on the ${plot} plot`}
      aria-orientation={axis === "y" ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(100 * share)}
      onKeyDown={press}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grabbed.current = { handle, offset: place[axis] - placeOf(event)[axis] };
      }}
      onPointerMove={(event) => {
        const held = grabbed.current;
        if (held) moveTo(held.handle, placeOf(event)[axis] + held.offset);
      }}
      onLostPointerCapture={() => grabbed.current = undefined}
      // Chromium ignores `touch-action` inside an SVG, and would scroll the page instead.
      onTouchStart={(event) => event.preventDefault()}
    >
      <circle class="reach" r="20" />
      <circle class="knob" r="8" />
      <path
        d="M-3 -1.5l3 -3l3 3M-3 1.5l3 3l3 -3"
        transform={axis === "x" ? "rotate(90)" : undefined}
      />
    </g>
  );
}

/** Where a pointer is, in the units of the drawing. */
export function placeOf({ clientX, clientY, currentTarget }: MouseEvent): Point {
  const drawing = (currentTarget as SVGElement).ownerSVGElement!;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    drawing.getScreenCTM()!.inverse(),
  );
  return { x, y };
}
