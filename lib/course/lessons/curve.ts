import { curveFromLine, curveHeight, toLog } from "../../bayes/geometry.ts";
import { defineLesson } from "../lesson.ts";
import { relation } from "../live-formula.ts";
import { text } from "../markup.ts";
import { interceptHandle, slopeHandle } from "../plot/handles.ts";
import { logFrame, posteriorTrack, roomAbove } from "../plot/scene.ts";
import { insetOf } from "./parts.ts";
import {
  CLOSE_CALL,
  lineOf,
  misplaced,
  scoreCaption,
  threeDots,
  threeObjectControls,
} from "./three-objects.ts";

export default defineLesson(threeObjectControls(0), {
  before: [
    text`One thing has yet to come over from probability space: the intercept. Taking logs of
      $y < mx + q$ gives $\log y < \log(mx + q)$. The log of a sum cannot be split, so this boundary
      is a **curve**.`,
    text`Near the top right corner $mx$ is large, $q$ hardly matters, and the curve follows the old
      straight line. Further down, $q$ takes over. Here again are the three objects of the fifth
      lesson.`,
  ],
  after: [
    "## Floors and walls",
    text`A positive $q$ flattens the curve into a **floor** at $\log y = \log q$: anything unlikely
      enough under $\bar c$ goes to $c$. A negative $q$ drops it down a **wall** at
      $\log x = \log(-q/m)$: nothing too unlikely under $c$ gets in, however it compares.`,
    text`For real texts $x$ is unimaginably small, so $q$ must be as well, and the lab sets it by its
      logarithm. The lab also offers another rule: a straight line drawn directly in likelihood
      space, free to tilt away from 45°. That is a different boundary from this curve.`,
  ],
  formulas: [
    text`\text{For 111: } \log y = \live{logY} \mathrel{\live{sign}} {\log(\live{m} \times \live{x} +
      (\live{q}))} = \live{height}`,
  ],
  tasks: [{
    ask: "Drag the $q$ handle upwards, to make $q$ at least 0.02.",
    isDone: ({ q }) => q >= 0.02,
    note:
      "The lower end flattened into a floor. In the small plot, the line has only moved up a little.",
  }, {
    ask:
      "Now drag $q$ to the right, to make it negative, until all three objects are correctly placed.",
    isDone: (values) => misplaced(values).length === 0,
    note: "The wall shuts out 011, which favours $c$ but is too unlikely under it.",
  }, {
    ask: "Tick “Normalise the points”, and see what becomes of your solution.",
    start: { q: -0.1 },
    isDone: ({ normalised }) => normalised === 1,
    note:
      "Back on one track, the objects have lost their $P(o)$, and no $m$ and $q$ can separate them.",
  }],
  presets: [
    { label: "Normalised (Figure 9a)", values: { normalised: 1 } },
    { label: "Separated by the curve (Figure 9b)", values: { q: -0.1 } },
    { label: "A floor", values: { q: 0.02 } },
    { label: "A closer call", values: CLOSE_CALL },
  ],
  cover: { q: -0.1 },
  view(values) {
    const plain = threeDots(values);
    const dots = plain.map((dot) => ({ ...dot, at: toLog(dot.at) }));
    const line = lineOf(values);
    const lowest = Math.floor(Math.min(-6, ...dots.flatMap(({ at }) => [at.x, at.y])));
    const paths = values.normalised ? [posteriorTrack("log")] : [];
    const scene = { ...logFrame(lowest), line, dots, paths };
    const { at } = dots[0];
    const height = curveHeight(at.x, curveFromLine(line));
    const largest = Math.max(...plain.flatMap(({ at }) => [at.x, at.y]));
    return {
      scene,
      handles: [interceptHandle(scene), slopeHandle(scene, 0.88)],
      caption: scoreCaption(values),
      live: { x: plain[0].at.x, logY: at.y, height, sign: relation(at.y, height) },
      inset: insetOf({ line, dots: plain }, Math.min(1, roomAbove(largest))),
    };
  },
});
