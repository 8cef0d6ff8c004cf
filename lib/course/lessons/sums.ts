import { type Point, toLog } from "../../bayes/geometry.ts";
import { factors } from "../authoring.ts";
import { defineLesson } from "../lesson.ts";
import { text } from "../markup.ts";
import { type Control, probability, slopeControl, toggle, type Values } from "../plot/controls.ts";
import type { Handle } from "../plot/handles.ts";
import { type Dot, logFrame, type Path, throughOrigin } from "../plot/scene.ts";
import { decisionCaption, numbered, perFeature, thetaControls } from "./parts.ts";

const NAMES = ["f₁", "f₂", "f₃"];

function feature(number: number): Control {
  return { ...toggle(`feature $f_${number}$`, 1), group: "The object has" };
}

function stepsOf(values: Values): Point[] {
  const present = perFeature(values, "has").map(Boolean);
  const [inC, inNot] = ["c", "n"].map((prefix) => factors(perFeature(values, prefix), present));
  return inC.map((x, index) => toLog({ x, y: inNot[index] }));
}

/** The priors' point, and then the position after each feature. */
function walkOf(values: Values): Point[] {
  const walk = [toLog({ x: values.prior, y: 1 - values.prior })];
  for (const [index, step] of stepsOf(values).entries()) {
    walk.push({ x: walk[index].x + step.x, y: walk[index].y + step.y });
  }
  return walk;
}

function endsInC(values: Values): boolean {
  const { x, y } = walkOf(values)[3];
  return y < x + Math.log(values.m);
}

export default defineLesson({
  has1: feature(1),
  has2: feature(2),
  has3: feature(3),
  prior: { ...probability("Prior $P(c)$", 0.5), min: 0.01, max: 0.99 },
  m: slopeControl(1, 40),
  ...thetaControls([0.8, 0.2, 0.45], [0.15, 0.5, 0.35]),
}, {
  before: [
    text`In likelihood space, the product of the features becomes a **sum**. You can draw a sum as a
      walk. Start at the logs of the two priors. Then take one step for each feature: left by the log
      of its factor in $c$, and down by the log of its factor in $\bar c$.`,
    text`Every step leads away from the corner. What matters is its direction. A step that goes more
      down than left is a vote for $c$. One that goes more left than down is a vote for $\bar c$.`,
  ],
  after: [
    "## Reading a decision",
    text`A feature’s **vote** is its step in $\log x$ minus its step in $\log y$. Add up the votes,
      start from the priors’ own, and you have $\log x - \log y$. That is all that Naive Bayes does.`,
    text`This makes it easy to ask why an object was put where it was: look for its largest votes. In
      the lab you can pick any story and see the words that walked it there.`,
  ],
  formulas: [
    text`\log x = \underbrace{\live{startX}}_{\log P(c)} + \underbrace{(\live{x1})}_{f_1} +
      \underbrace{(\live{x2})}_{f_2} + \underbrace{(\live{x3})}_{f_3} = \live{x}`,
    text`\log y = \live{startY} + (\live{y1}) + (\live{y2}) + (\live{y3}) = \live{y}`,
  ],
  tasks: [{
    ask: text`Untick the one feature whose absence sends this object to $\bar c$.`,
    isDone: (values) => values.has1 === 0 && !endsInC(values),
    note:
      text`$f_1$ is common in $c$ and rare in $\bar c$. Present, it votes for $c$. Absent, it votes
      just as firmly against.`,
  }, {
    ask: text`Drag the end of the second step to the left until the walk ends in $\bar c$.`,
    isDone: (values) => values.has1 === 1 && values.c2 < 0.2 && !endsInC(values),
    note:
      text`You made $f_2$ rarer in $c$. A $\theta$ of 0 would be an endless step, which is why we
      smooth.`,
  }],
  presets: [
    { label: "A feature that says nothing", values: { c2: 0.3, n2: 0.3 } },
    { label: "A rare class", values: { prior: 0.1 } },
  ],
  view(values) {
    const [steps, walk] = [stepsOf(values), walkOf(values)];
    const [start, end] = [walk[0], walk[3]];
    const paths = NAMES.map((label, at): Path => ({
      kind: "arrow",
      points: walk.slice(at, at + 2),
      label,
    }));
    const dots: Dot[] = [
      { at: start, kind: "ghost", label: "priors" },
      ...walk.slice(1, 3).map((at): Dot => ({ at, kind: "ghost" })),
      { at: end },
    ];
    const scene = { ...logFrame(-7), line: throughOrigin(values.m), dots, paths };
    const handles = steps.map((_, index): Handle => ({
      name: `Chances of feature ${index + 1} in each class`,
      keys: [`c${index + 1}`, `n${index + 1}`],
      at: walk[index + 1],
      valuesAt: ({ x, y }) =>
        [x - walk[index].x, y - walk[index].y]
          .map(Math.exp)
          .map((factor) => perFeature(values, "has")[index] ? factor : 1 - factor),
    }));
    return {
      scene,
      handles,
      caption: decisionCaption(scene, end, "The end of the walk"),
      live: {
        ...end,
        startX: start.x,
        startY: start.y,
        ...numbered("x", steps.map((step) => step.x)),
        ...numbered("y", steps.map((step) => step.y)),
      },
    };
  },
});
