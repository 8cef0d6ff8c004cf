import { isBelow, normalise } from "../../bayes/geometry.ts";
import { defineLesson } from "../lesson.ts";
import { relation } from "../live-formula.ts";
import { text } from "../markup.ts";
import { priorHandle, priorTrack, slopeHandle } from "../plot/handles.ts";
import { type Dot, jointFrame, type Path, posteriorTrack, throughOrigin } from "../plot/scene.ts";
import { BAYES_CONTROLS, decisionCaption, jointOf } from "./parts.ts";

const RARE = { prior: 0.1 };

export default defineLesson(BAYES_CONTROLS, {
  before: [
    text`Bayes’ rule divides both coordinates by the same number, $P(o)$, so that they add up to 1.
      This is called **normalising**. But $y < mx$ stays true or false when both sides are scaled
      alike, so we can skip the division.`,
    text`The **de-normalised** point is just likelihood times prior: $x = P(o \mid c)\,P(c)$ and
      $y = P(o \mid \bar c)\,P(\bar c)$. It lies on the ray from the origin to the old point, and the
      rarer the object, the closer to the origin it is.`,
  ],
  after: [
    "## Unbalanced classes",
    text`As the prior goes from 0 to 1, the point slides along a straight track, from
      $P(o \mid \bar c)$ on the vertical axis to $P(o \mid c)$ on the horizontal one. When $c$ is
      rare the point sits near the top of that track, and almost nothing is put in $c$.`,
    text`The slope can push back. With $m = P(\bar c) / P(c)$ the priors cancel out of the rule, which
      becomes $P(o \mid \bar c) < P(o \mid c)$. The likelihoods then decide alone, as if the classes
      were equally common.`,
  ],
  formulas: [
    text`x = P(o \mid c)\,P(c) = \live{ifC} \times \live{prior} = \live{x}`,
    text`y = P(o \mid \bar c)\,P(\bar c) = \live{ifNot} \times \live{priorNot} = \live{y}`,
    text`y \mathrel{\live{sign}} mx = \live{m} \times \live{x} = \live{mx}`,
  ],
  tasks: [{
    ask: text`Drag the solid point up its track, which lowers the prior, until it goes to $\bar c$.
      Keep an eye on the hollow one.`,
    isDone: (values) => values.prior < 0.5 && !isBelow(jointOf(values), throughOrigin(values.m)),
    note:
      "Both points crossed together. They share a ray, so a line through the origin can never split them.",
  }, {
    ask: "Now only one object in ten is in $c$. Turn the line until this one is put in $c$ again.",
    start: RARE,
    isDone: (values) => values.prior <= 0.1 && isBelow(jointOf(values), throughOrigin(values.m)),
    note: text`A slope of about 4 rescues this object. A slope of $0.9 / 0.1 = 9$ would cancel the
      imbalance for every object.`,
  }],
  presets: [
    { label: "Both points (Figure 4)", values: {} },
    { label: "A rare class", values: RARE },
    { label: "A rare class, balanced", values: { ...RARE, m: 9 } },
  ],
  view(values) {
    const likelihoods = { x: values.ifC, y: values.ifNot };
    const at = jointOf(values);
    const normalised = normalise(at);
    const dots: Dot[] = [{ at: normalised, kind: "ghost", label: "normalised" }, { at }];
    const paths: Path[] = [posteriorTrack("linear"), {
      kind: "guide",
      points: priorTrack(likelihoods),
    }];
    if (at.x + at.y > 0) paths.push({ kind: "ray", points: [{ x: 0, y: 0 }, normalised] });
    const scene = { ...jointFrame(), line: throughOrigin(values.m), dots, paths };
    const mx = values.m * at.x;
    return {
      scene,
      handles: [priorHandle(at, likelihoods), slopeHandle(scene)],
      caption: decisionCaption(scene, at),
      live: { ...at, priorNot: 1 - values.prior, mx, sign: relation(at.y, mx) },
    };
  },
});
