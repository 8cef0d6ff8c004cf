import { type Point, toLog } from "../../bayes/geometry.ts";
import { defineLesson } from "../lesson.ts";
import { text } from "../markup.ts";
import { shareAlong } from "../plot/boundary.ts";
import type { Control, Values } from "../plot/controls.ts";
import { logFrame, type Scene, throughOrigin } from "../plot/scene.ts";
import { insetOf } from "./parts.ts";

const MOST_FEATURES = 250;

function factor(label: string, initial: number): Control {
  return { label, initial, min: 0.01, max: 0.99, step: 0.01 };
}

/** The products as a computer finds them, one multiplication at a time. */
function plainPoint({ k, inC, inNot }: Values): Point {
  const point = { x: 1, y: 1 };
  for (let feature = 0; feature < k; feature++) {
    point.x *= inC;
    point.y *= inNot;
  }
  return point;
}

function captionFor({ x, y }: Point): string {
  if (x > 0 && y > 0) return "Both products can still be stored.";
  if (x > 0 || y > 0) {
    return `The product ${x > 0 ? "y" : "x"} has been rounded to zero. Its log is fine.`;
  }
  return "Both products have been rounded to zero. Their logs are fine.";
}

export default defineLesson({
  k: { label: "Features $k$", initial: 1, min: 1, max: MOST_FEATURES, step: 1, whole: true },
  inC: factor("Each factor in $c$", 0.02),
  inNot: factor(text`Each factor in $\bar c$`, 0.01),
}, {
  before: [
    text`Every feature multiplies the likelihood by a number below 1, and a text has thousands of
      features. The product soon falls below about $5 \times 10^{-324}$, the smallest positive number
      that a computer normally stores, and becomes exactly 0. This is **underflow**.`,
    text`The way out is the **logarithm**. $\log x$ is the power to which $e \approx 2.718$ must be
      raised to give $x$. So $\log 1 = 0$, $\log 0.01 \approx -4.6$, and smaller numbers have more
      negative logs. We always use this natural log, “ln” on a calculator.`,
    text`Plotting $\log x$ against $\log y$ gives **likelihood space**. Certainty is its top right
      corner, and it runs down and to the left without end.`,
  ],
  after: [
    "## Why logs are safe",
    text`Logs keep order: if $y < x$, then $\log y < \log x$. So a decision made with logs is the same
      decision. And they turn multiplying into adding: $k$ equal factors $p$ have the log $k \log p$,
      an ordinary number even when $p^k$ is far too small to store.`,
    text`The longer news stories in the lab lie beyond $-1{,}000$, well inside the grey zone. Without
      logs, every one of those would be a tie.`,
  ],
  formulas: [
    text`x = \live{inC}^{\live{k}} \to \live{x}`,
    text`\log x = \live{k} \log \live{inC} = \live{logX}`,
    text`y = \live{inNot}^{\live{k}} \to \live{y}`,
    text`\log y = \live{k} \log \live{inNot} = \live{logY}`,
  ],
  tasks: [{
    ask:
      "Drag the point away from the corner, which adds features, until the product $y$ becomes 0.",
    isDone: (values) => plainPoint(values).y === 0,
    note: "With factors of 0.01, that takes just 162 features: a short paragraph’s worth of words.",
  }, {
    ask: "Keep going until $x$ is 0 as well.",
    start: { k: 162 },
    isDone: (values) => plainPoint(values).x === 0 && plainPoint(values).y === 0,
    note: "The products now say 0 against 0, a tie. The logs still show which class is ahead.",
  }],
  presets: [
    { label: "The last product that fits", values: { k: 161 } },
    { label: "One feature more", values: { k: 162 } },
  ],
  cover: { k: 200 },
  view(values) {
    const step = toLog({ x: values.inC, y: values.inNot });
    const after = (features: number): Point => ({ x: features * step.x, y: features * step.y });
    const [at, start, end] = [after(values.k), after(0), after(MOST_FEATURES)];
    const plain = plainPoint(values);
    const line = throughOrigin(1);
    const scene: Scene = {
      ...logFrame(-1200),
      line,
      dots: [{ at }],
      paths: [{ kind: "guide", points: [start, end] }],
      lostBelow: { value: Math.log(Number.MIN_VALUE), label: "too small to store" },
    };
    return {
      scene,
      handles: [{
        name: "Number of features",
        keys: ["k"],
        at,
        valuesAt: (position) => [MOST_FEATURES * shareAlong(start, end, position)],
      }],
      caption: captionFor(plain),
      live: { ...plain, logX: at.x, logY: at.y },
      inset: insetOf(
        { line, dots: [{ at: plain }] },
        Math.min(1, 1.5 * Math.max(values.inC, values.inNot)),
      ),
    };
  },
});
