import { denormalise, toLog } from "../../bayes/geometry.ts";
import { defineLesson } from "../lesson.ts";
import { text } from "../markup.ts";
import { slopeControl } from "../plot/controls.ts";
import { type Handle, posteriorHandle, slopeHandle } from "../plot/handles.ts";
import { logFrame, type Path, posteriorTrack, throughOrigin } from "../plot/scene.ts";
import { decisionCaption, insetOf, OPEN_POSTERIOR, posteriorPoint } from "./parts.ts";

export default defineLesson({
  evidence: {
    label: "Probability of the object $P(o)$",
    initial: 0.15,
    min: 0.01,
    max: 1,
    step: "ratio",
  },
  posterior: OPEN_POSTERIOR,
  m: slopeControl(1, 40),
}, {
  before: [
    text`De-normalising multiplies both coordinates by $P(o)$. In likelihood space, that **adds** the
      same negative number, $\log P(o)$, to both.`,
    text`So the point moves as far left as it moves down. It travels parallel to the diagonal, or
      **bisector**, of the plot, and therefore parallel to the decision line.`,
  ],
  after: [
    "## Two directions, two meanings",
    text`A point’s position **across** the diagonal, $\log x - \log y$, says which class is likelier
      and by how much. Its position **along** the diagonal says how unusual the object is. A long
      story lies far down, simply because it has many words.`,
    text`To get a posterior back, slide the point up again. Add the same number to both logs so that
      one becomes 0, undo the logs, and divide by the sum. This works even for a point at
      $-2{,}000$, where undoing the logs first would give $0/0$.`,
  ],
  formulas: [
    text`\log x = \log P(c \mid o) + \log P(o) = {\live{fromX} + (\live{step})} = \live{x}`,
    text`\log y = \log P(\bar c \mid o) + \log P(o) = {\live{fromY} + (\live{step})} = \live{y}`,
    text`\log x - \log y = \live{gap}`,
  ],
  tasks: [{
    ask:
      "Drag the solid point down the diagonal until $P(o)$ is 0.02 or less. Can you make it cross the line?",
    isDone: ({ evidence }) => evidence <= 0.02,
    note: text`You cannot: $\log x - \log y$ never changed. In the small plot, the point has all but
      vanished into the origin.`,
  }, {
    ask: text`Now drag the hollow point until the object goes to $\bar c$.`,
    start: { evidence: 0.05 },
    isDone: ({ posterior, m }) => posterior < 0.5 && 1 - posterior > m * posterior,
    note: "Only a change in the posterior moves a point across the diagonal.",
  }],
  presets: [
    { label: "The third lesson’s point (Figure 8)", values: { evidence: 0.5 } },
    { label: "A very unusual object", values: { evidence: 0.01 } },
  ],
  cover: { evidence: 0.05, posterior: 0.8 },
  view({ evidence, posterior, m }) {
    const normalised = posteriorPoint(posterior);
    const joint = denormalise(normalised, evidence);
    const [from, at] = [toLog(normalised), toLog(joint)];
    const line = throughOrigin(m);
    const paths: Path[] = [posteriorTrack("log"), {
      kind: "arrow",
      points: [from, at],
      label: "log P(o)",
    }];
    const scene = {
      ...logFrame(-6),
      line,
      paths,
      dots: [{ at: from, kind: "ghost" as const }, { at }],
    };
    const slider: Handle = {
      name: "Probability of the object",
      keys: ["evidence"],
      at,
      valuesAt: ({ x, y }) => [Math.exp((x - from.x + y - from.y) / 2)],
    };
    return {
      scene,
      handles: [posteriorHandle(scene, from), slider, slopeHandle(scene, 0.12)],
      caption: decisionCaption(scene, at),
      live: { ...at, fromX: from.x, fromY: from.y, step: Math.log(evidence), gap: from.x - from.y },
      inset: insetOf({ line, dots: [{ at: normalised, kind: "ghost" }, { at: joint }] }),
    };
  },
});
