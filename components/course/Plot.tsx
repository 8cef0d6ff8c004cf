import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Point } from "../../lib/bayes/geometry.ts";
import { formatNumber } from "../../lib/course/format.ts";
import { arrowChange, type Movable } from "../../lib/course/plot/arrows.ts";
import { distance, intoView, nearestOn, visibleBoundary } from "../../lib/course/plot/boundary.ts";
import { limited, snapped, type Values } from "../../lib/course/plot/controls.ts";
import { describeScene } from "../../lib/course/plot/describe.ts";
import { type Handle, valuesFor } from "../../lib/course/plot/handles.ts";
import { fromScreen, SIZE, toScreen } from "../../lib/course/plot/projection.ts";
import type { Scene } from "../../lib/course/plot/scene.ts";
import { PlotAxes } from "./PlotAxes.tsx";
import { PlotMarks } from "./PlotMarks.tsx";

/** How near the line a press must be to take hold of it, in SVG units. */
const REACH = 14;
const BIG_STEP = 10;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowUp: { x: 0, y: -1 },
  PageDown: { x: 0, y: 1 },
  PageUp: { x: 0, y: -1 },
};

interface Props extends Movable {
  /** A drag ends with one more call, with no changes and no phase. */
  onChange(changes: Values, phase?: "dragging"): void;
}

export function StillPlot({ scene, small }: { scene: Scene; small?: boolean }): JSX.Element {
  return (
    <svg
      class="plot-drawing"
      viewBox={`0 0 ${SIZE} ${SIZE}`}
      role="img"
      aria-label={describeScene(scene)}
    >
      <PlotAxes scene={scene} small={small} />
      <PlotMarks scene={scene} />
    </svg>
  );
}

/**
 * A plot whose handles follow a mouse, a finger or the arrow keys. They are HTML laid over the SVG,
 * so that a finger on one drags it, while a finger anywhere else still scrolls the page.
 */
export function Plot({ onChange, ...plot }: Props): JSX.Element {
  const { scene, handles, values, ranges } = plot;
  const frame = useRef<HTMLDivElement>(null);
  const [drag, setDrag] = useState<{ index: number; pointer?: Point }>();
  const line = scene.line ? visibleBoundary(scene, scene.line) : [];
  const onScreen = (point: Point): Point => toScreen(scene, intoView(point, scene));

  function pointerAt({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width } = frame.current!.getBoundingClientRect();
    return fromScreen(scene, {
      x: (clientX - left) * SIZE / width,
      y: (clientY - top) * SIZE / width,
    });
  }

  /** A mouse may also take the line anywhere along it, or put down the plot's only handle. */
  function handleNear(pointer: Point): Handle | undefined {
    if (handles.length === 1) return handles[0];
    const gapTo = (point: Point): number => distance(onScreen(point), toScreen(scene, pointer));
    const onLine = nearestOn(line, pointer);
    if (!onLine || gapTo(onLine) > REACH) return undefined;
    return handles.filter(({ letter }) => letter).sort((a, b) => gapTo(a.at) - gapTo(b.at))[0];
  }

  function move(handle: Handle, pointer: Point): void {
    const wanted = Object.entries(valuesFor(handle, pointer));
    const changes = wanted.map(([key, value]) => [key, snapped(ranges[key], value)]);
    onChange(Object.fromEntries(changes), "dragging");
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const elements = [...frame.current!.querySelectorAll<HTMLElement>(".plot-handle")];
    let index = elements.indexOf(event.target as HTMLElement);
    if (index < 0) {
      const near = event.pointerType === "mouse" && handleNear(pointerAt(event));
      if (!near) return;
      index = handles.indexOf(near);
      move(near, pointerAt(event));
    }
    event.preventDefault();
    elements[index].focus({ preventScroll: true });
    frame.current!.setPointerCapture(event.pointerId);
    setDrag({ index });
  }

  function follow(event: PointerEvent): void {
    if (!drag) return;
    setDrag({ index: drag.index, pointer: pointerAt(event) });
    move(handles[drag.index], pointerAt(event));
  }

  function release(): void {
    if (drag) onChange({});
    setDrag(undefined);
  }

  function step(event: KeyboardEvent, index: number): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const isBig = event.shiftKey || event.key.startsWith("Page");
    onChange(arrowChange(plot, index, arrow, isBig ? BIG_STEP : 1));
  }

  return (
    <div
      ref={frame}
      class={drag ? "plot dragging" : "plot"}
      onPointerDown={press}
      onPointerMove={follow}
      onPointerUp={release}
      onPointerCancel={release}
    >
      <StillPlot scene={scene} />
      {handles.map((handle, index) => {
        // While it is held, a handle on the line slides along it to stay by the pointer.
        const pointer = handle.letter && drag?.index === index ? drag.pointer : undefined;
        const { x, y } = onScreen((pointer && nearestOn(line, pointer)) ?? handle.at);
        const [key] = handle.keys;
        return (
          <div
            key={handle.name}
            class={handle.letter ? "plot-handle on-line" : "plot-handle"}
            style={{ left: `${100 * x / SIZE}%`, top: `${100 * y / SIZE}%` }}
            data-letter={handle.letter}
            role="slider"
            tabIndex={0}
            aria-label={handle.name}
            aria-valuemin={ranges[key].min}
            aria-valuemax={ranges[key].max}
            aria-valuenow={limited(ranges[key], values[key] || 0)}
            aria-valuetext={handle.keys.map((name) => formatNumber(values[name])).join(", ")}
            onKeyDown={(event) => step(event, index)}
          />
        );
      })}
    </div>
  );
}
