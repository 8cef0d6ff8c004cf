import { clamp } from "../../statistics/clamp.ts";
import { lineOfLosses } from "../authoring.ts";
import { defineLesson } from "../lesson.ts";
import { relation } from "../live-formula.ts";
import { text } from "../markup.ts";
import { type Control, slopeControl } from "../plot/controls.ts";
import { posteriorHandle, slopeHandle } from "../plot/handles.ts";
import { posteriorFrame, throughOrigin } from "../plot/scene.ts";
import { decisionCaption, POSTERIOR, posteriorPoint } from "./parts.ts";

// Stands in for a vertical line, which has no slope.
const STEEPEST = 1e9;

function errorLoss(label: string): Control {
  return { ...slopeControl(), label, group: text`Losses $\lambda$ of errors` };
}

function rightLoss(label: string): Control {
  const group = text`Losses $\lambda$ of right decisions`;
  return { label, initial: 0, min: 0, max: 5, step: 0.1, group, folded: true };
}

function uprightCaption({ posterior, m }: { posterior: number; m: number }): string {
  const decision = posterior === 0 ? "is on it: a tie" : `goes to ${m > 0 ? "c" : "c̄"}`;
  return `A false alarm costs what a pass does, so the line is upright. The object ${decision}.`;
}

export default defineLesson({
  posterior: POSTERIOR,
  m: slopeControl(),
  miss: errorLoss("Miss"),
  alarm: errorLoss("False alarm"),
  hit: rightLoss("Hit"),
  pass: rightLoss("Pass"),
}, {
  before: [
    text`An e-mail arrives. Is it spam? Call the e-mail an **object**, $o$. Call spam the **class**
      $c$, and everything else $\bar c$, read “not $c$”.`,
    text`Say that after reading it you are 70% sure that it is spam. We write $P(c \mid o) = 0.7$,
      “the probability of $c$, given $o$”, and call it the **posterior**. That leaves $0.3$ for
      $\bar c$. Two numbers make a point: go $x = 0.7$ across and $y = 0.3$ up.`,
    text`To decide, draw the line $y = mx$, where $m$ is its slope. Whatever falls **below the line**
      goes to $c$. On every plot you can drag whatever has a solid ring around it, or reach it
      with Tab and use the arrow keys.`,
  ],
  after: [
    "## Which slope is right?",
    text`That depends on what mistakes cost. A **miss** lets spam through. A **false alarm** throws
      away a real letter. Such a cost is called a **loss**, and written with the letter lambda:
      $\miss$ and $\alarm$.`,
    text`Choosing $c$ risks a false alarm, which costs $\alarm\,y$ on average. Choosing $\bar c$ risks
      a miss, $\miss\,x$. So $c$ is the cheaper choice when $\alarm\,y < \miss\,x$. That is our line,
      with $m = \miss / \alarm$.`,
    text`Right decisions can have losses too: a **hit** is a correct “$c$”, and a **pass** a correct
      “$\bar c$”. Subtract them first, as the formula under the plot does. Should a false alarm ever
      cost less than a pass, the inequality turns round and the two sides swap.`,
    text`Books name a loss by what was chosen and then what was true, so they write a miss as
      $\lambda_{\bar{c}\,c}$ and a false alarm as $\lambda_{c\,\bar{c}}$.`,
  ],
  derived: {
    m: {
      from: (values) => lineOfLosses(values).slope,
      to(m, { hit, alarm, pass }) {
        // While a false alarm costs what a pass does, no loss of a miss gives a slope.
        const regret = alarm - pass || 1;
        return { miss: hit + m * regret, alarm: pass + regret };
      },
    },
  },
  formulas: [
    text`\underbrace{\live{y}}_{y} \mathrel{\live{sign}} \underbrace{\live{m}}_{m} \times
      \underbrace{\live{posterior}}_{x}`,
    text`m = \frac{\miss - \hit}{\alarm - \pass} = \frac{\live{miss} - \live{hit}}{\live{alarm} -
      \live{pass}}`,
  ],
  tasks: [{
    ask: text`Drag the point along its dotted track until it crosses into $\bar c$.`,
    isDone: ({ posterior, m }) => posterior < 0.5 && 1 - posterior > m * posterior,
    note: "With $m = 1$ the line simply picks the likelier class.",
  }, {
    ask: text`The point is back at $0.7$. Leave it there, and turn the line by its $m$ handle until
      the object goes to $\bar c$.`,
    isDone: ({ posterior, m }) => posterior >= 0.7 && 1 - posterior > m * posterior,
    note: text`Your belief did not change, but your decision did. It flips at $m = y/x$, here
      $0.3 / 0.7 \approx 0.43$.`,
  }, {
    ask:
      text`Now $c$ is a disease, and this patient is only 20% likely to have it. Raise the cost of
      a miss (sending an ill patient home) until you would treat them anyway.`,
    start: { posterior: 0.2 },
    isDone: ({ posterior, m }) => posterior <= 0.2 && 1 - posterior < m * posterior,
    note: "When a miss costs over four times a false alarm, a one-in-five chance is enough to act.",
  }],
  presets: [
    { label: "Equal losses (Figure 1)", values: {} },
    { label: "A flatter line (Figure 2)", values: { m: 0.4 } },
    { label: "Errors cheaper than being right", values: { hit: 2, pass: 2 } },
  ],
  view(values) {
    const at = posteriorPoint(values.posterior);
    const live = { y: at.y, sign: relation(at.y, values.m * at.x) };
    const bare = { ...posteriorFrame(), dots: [{ at }] };
    if (Number.isNaN(values.m)) {
      const caption = "Errors cost what right decisions do, so there is no line: all is a tie.";
      return { scene: bare, handles: [posteriorHandle(bare, at)], caption, live };
    }
    const { flipped } = lineOfLosses(values);
    const line = { ...throughOrigin(clamp(values.m, -STEEPEST, STEEPEST)), flipped };
    const scene = { ...bare, line };
    const handles = [posteriorHandle(scene, at), slopeHandle(scene)];
    const caption = Number.isFinite(values.m) ? decisionCaption(scene, at) : uprightCaption(values);
    return { scene, handles, caption, live };
  },
});
