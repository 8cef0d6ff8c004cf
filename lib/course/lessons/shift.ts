import { toLog } from "../../bayes/geometry.ts";
import { defineLesson } from "../lesson.ts";
import { relation } from "../live-formula.ts";
import { text } from "../markup.ts";
import { slopeControl } from "../plot/controls.ts";
import { posteriorHandle, shiftHandle } from "../plot/handles.ts";
import { logFrame, posteriorTrack, throughOrigin } from "../plot/scene.ts";
import { decisionCaption, insetOf, OPEN_POSTERIOR, posteriorPoint } from "./parts.ts";

export default defineLesson({
  posterior: OPEN_POSTERIOR,
  m: slopeControl(1, 40),
  shift: { label: text`Shift $\log m$`, initial: 0, min: -3.5, max: 3.5, step: 0.05 },
}, {
  before: [
    text`Let us carry the picture from the first lesson into likelihood space. The log of a product is
      the sum of the logs, so the rule $y < mx$ becomes $\log y < \log x + \log m$.`,
    text`That is still a straight line, and $c$ is still below it. But it always runs at 45°. The slope
      $m$ has turned into a **shift**, $\log m$, which moves the line up or down. The small plot shows
      the same line in probability space.`,
  ],
  after: [
    "## Equal ratios, equal steps",
    text`In probability space, all the slopes above 10 are squeezed against the vertical axis. Here
      every doubling of $m$ lifts the line by the same $0.69$, and every halving lowers it as much.
      Extreme losses are as easy to draw as mild ones.`,
    text`The dotted track of the posteriors has bent into a curve that hugs the two edges. Nothing has
      crossed the line on the way here: each object gets the same decision in both pictures.`,
  ],
  derived: {
    shift: { from: ({ m }) => Math.log(m), to: (shift) => ({ m: Math.exp(shift) }) },
  },
  formulas: [
    text`\underbrace{\live{y}}_{\log y} \mathrel{\live{sign}} \underbrace{\live{x}}_{\log x} +
      \underbrace{(\live{shift})}_{\log m}`,
    text`m = e^{\live{shift}} = \live{m}`,
  ],
  tasks: [{
    ask:
      text`Slide the line down until the object goes to $\bar c$. Watch the small plot as you do.`,
    isDone: ({ posterior, m }) => m < 1 && 1 - posterior > m * posterior,
    note: text`It turned while you slid. The decision flips at $\log 0.43 \approx -0.85$: the same
      slope as in the first lesson.`,
  }, {
    ask: "Slide the line up until a miss counts for at least ten false alarms.",
    isDone: ({ m }) => m >= 10,
    note: text`In probability space the line is nearly upright. Here it has moved by just
      $\log 10 \approx 2.3$.`,
  }, {
    ask: "Drag the object along its curved track until its posterior is 0.95 or more.",
    isDone: ({ posterior }) => posterior >= 0.95,
    note: text`As $x$ nears 1, $\log x$ hardly moves, while $\log y$ plunges. Logs spread out the
      near-certain cases.`,
  }],
  presets: [
    { label: "The first lesson’s point (Figure 7)", values: {} },
    { label: "Its flatter line", values: { m: 0.4 } },
  ],
  cover: { m: 2.5 },
  view({ posterior, m, shift }) {
    const plain = posteriorPoint(posterior);
    const at = toLog(plain);
    const line = throughOrigin(m);
    const scene = { ...logFrame(-4), line, dots: [{ at }], paths: [posteriorTrack("log")] };
    return {
      scene,
      handles: [posteriorHandle(scene, at), shiftHandle(scene)],
      caption: decisionCaption(scene, at),
      live: { ...at, sign: relation(at.y, at.x + shift) },
      inset: insetOf({ line, dots: [{ at: plain }] }),
    };
  },
});
