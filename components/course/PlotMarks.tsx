import type { JSX } from "preact";
import type { Point } from "../../lib/bayes/geometry.ts";
import {
  between,
  boundary,
  distance,
  intoView,
  visibleBoundary,
} from "../../lib/course/plot/boundary.ts";
import { AREA, fromScreen, svgPoints, toScreen } from "../../lib/course/plot/projection.ts";
import {
  choosesPositive,
  type Dot,
  isMisplaced,
  type Path,
  type Scene,
} from "../../lib/course/plot/scene.ts";
import { PlotText } from "./PlotText.tsx";

const { left, top, side } = AREA;

/** Everything inside the axes, from the back to the front. */
export function PlotMarks({ scene }: { scene: Scene }): JSX.Element {
  const { line, paths = [], dots } = scene;
  return (
    <>
      <Regions scene={scene} />
      <LostZone scene={scene} />
      {paths.map((path, index) => <PathMark key={index} scene={scene} path={path} />)}
      {line && (
        <polyline class="plot-line" points={svgPoints(scene, visibleBoundary(scene, line))} />
      )}
      {dots.map((dot, index) => <DotMark key={index} scene={scene} dot={dot} />)}
    </>
  );
}

function Regions({ scene }: { scene: Scene }): JSX.Element | null {
  const { line, x, y } = scene;
  if (!line) return null;
  const edge = boundary(scene, line).map((point) => intoView(point, scene));
  const closedAt = (height: number): string =>
    svgPoints(scene, [...edge, { x: x.max, y: height }, { x: x.min, y: height }]);
  const corners = [{ x: left + side - 22, y: top + side - 44 }, { x: left + 44, y: top + 28 }];
  return (
    <>
      <polygon class="plot-region positive" points={closedAt(line.flipped ? y.max : y.min)} />
      <polygon class="plot-region negative" points={closedAt(line.flipped ? y.min : y.max)} />
      {corners.map((corner) => {
        const isPositive = choosesPositive(scene, fromScreen(scene, corner));
        return (
          <PlotText
            key={corner.x}
            class={`plot-class ${isPositive ? "positive" : "negative"}`}
            {...corner}
            text={isPositive ? "c" : "c̄"}
          />
        );
      })}
    </>
  );
}

function LostZone({ scene }: { scene: Scene }): JSX.Element | null {
  const { lostBelow, x, y } = scene;
  if (!lostBelow) return null;
  const edge = lostBelow.value;
  const outline = [
    { x: x.min, y: y.max },
    { x: edge, y: y.max },
    { x: edge, y: edge },
    { x: x.max, y: edge },
    { x: x.max, y: y.min },
    { x: x.min, y: y.min },
  ];
  const corner = toScreen(scene, { x: x.max, y: edge });
  return (
    <>
      <polygon class="plot-lost" points={svgPoints(scene, outline)} />
      <text class="plot-note" x={corner.x - 8} y={corner.y + 19} text-anchor="end">
        {lostBelow.label}
      </text>
    </>
  );
}

function PathMark({ scene, path }: { scene: Scene; path: Path }): JSX.Element {
  const points = path.points.map((point) => intoView(point, scene));
  const [from, to] = [points[0], points[points.length - 1]].map((end) => toScreen(scene, end));
  const middle = between(from, to, 0.5);
  const degrees = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
  // A steep arrow is labelled on its right, and a flat one above.
  const isSteep = Math.abs(to.y - from.y) > Math.abs(to.x - from.x);
  const isOnRight = isSteep && middle.x < left + side - 80;
  return (
    <g class={`plot-path ${path.kind}`}>
      <polyline points={svgPoints(scene, points)} />
      {path.kind === "arrow" && distance(from, to) > 30 && (
        <path
          d="M-5-5 5 0-5 5z"
          transform={`translate(${middle.x} ${middle.y}) rotate(${degrees})`}
        />
      )}
      {path.label && (
        <text
          class="plot-note"
          x={middle.x + (isOnRight ? 10 : -8)}
          y={middle.y + (isOnRight ? 10 : -8)}
          text-anchor={isOnRight ? "start" : "end"}
        >
          {path.label}
        </text>
      )}
    </g>
  );
}

function DotMark({ scene, dot }: { scene: Scene; dot: Dot }): JSX.Element | null {
  if (Number.isNaN(dot.at.x + dot.at.y)) return null;
  const shown = intoView(dot.at, scene);
  const { x, y } = toScreen(scene, shown);
  const sideOfLine = choosesPositive(scene, dot.at) ? "positive" : "negative";
  const classes = [
    "plot-dot",
    dot.kind ?? (scene.line ? sideOfLine : "undecided"),
    distance(shown, dot.at) > 0 ? "outside" : "",
  ];
  const size = scene.dots.length > 8 ? 5.5 : 7.5;
  return (
    <g class={classes.join(" ")} transform={`translate(${x.toFixed(1)} ${y.toFixed(1)})`}>
      {isMisplaced(scene, dot) && <circle class="misplaced" r={size + 5} />}
      {dot.kind === "negative"
        ? (
          <rect
            x={-size}
            y={-size}
            width={2 * size}
            height={2 * size}
            transform="rotate(45) scale(.9)"
          />
        )
        : <circle r={dot.kind === "ghost" ? 5.5 : size} />}
      {dot.label && <DotLabel at={{ x, y }} text={dot.label} />}
    </g>
  );
}

/** Above and to the right, unless the edge of the plot is in the way. */
function DotLabel({ at, text }: { at: Point; text: string }): JSX.Element {
  const isOnLeft = at.x + 14 + 8 * text.length > left + side;
  return (
    <text
      x={isOnLeft ? -13 : 12}
      y={at.y < top + 26 ? 24 : -12}
      text-anchor={isOnLeft ? "end" : "start"}
    >
      {text}
    </text>
  );
}
