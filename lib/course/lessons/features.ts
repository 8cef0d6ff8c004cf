import { bernoulliLikelihood, jointPoint, type Point, smoothed } from "../../bayes/geometry.ts";
import { factors } from "../authoring.ts";
import { defineLesson } from "../lesson.ts";
import { text } from "../markup.ts";
import { type Control, probability, slopeControl, toggle, type Values } from "../plot/controls.ts";
import { slopeHandle } from "../plot/handles.ts";
import { jointFrame, throughOrigin } from "../plot/scene.ts";
import { decisionCaption, numbered, perFeature } from "./parts.ts";

const EXAMPLES = 10;
const ZOOMS = [0.01, 0.05, 0.4, 1];
const WITH_MEETING = { has3: 1 };

function word(name: string, initial: 0 | 1): Control {
  return { ...toggle(`“${name}”`, initial), group: "The message contains" };
}

function count(name: string, label: string, initial: number): Control {
  const group = `“${name}” was seen in`;
  return { label, initial, min: 0, max: EXAMPLES, step: 1, whole: true, group };
}

function imaginary(label: string): Control {
  return { label, initial: 0, min: 0, max: 10, step: 0.5, group: "Smoothing: imaginary messages" };
}

function thetas(values: Values, prefix: "c" | "n"): number[] {
  return perFeature(values, prefix).map((seen) =>
    smoothed(seen, EXAMPLES, values.alpha, values.beta)
  );
}

function pointOf(values: Values): Point {
  const likelihood = (prefix: "c" | "n"): number =>
    bernoulliLikelihood(thetas(values, prefix), perFeature(values, "has"));
  return jointPoint(values.prior, likelihood("c"), likelihood("n"));
}

export default defineLesson({
  has1: word("free", 1),
  has2: word("thanks", 0),
  has3: word("meeting", 0),
  c1: count("free", "Spam, of 10", 9),
  n1: count("free", "Others, of 10", 1),
  c2: count("thanks", "Spam, of 10", 3),
  n2: count("thanks", "Others, of 10", 6),
  c3: count("meeting", "Spam, of 10", 0),
  n3: count("meeting", "Others, of 10", 4),
  alpha: imaginary(text`With, $\alpha$`),
  beta: imaginary(text`Without, $\beta$`),
  prior: { ...probability("Prior $P(c)$", 0.5), folded: true },
  m: { ...slopeControl(1, 1000), folded: true },
}, {
  before: [
    text`A real message offers many clues, called **features**. Ours are three words, each either
      present or absent. We learn from ten spam messages and ten others, our **training** messages. If nine of the spam
      messages say “free”, we estimate that word’s chance in spam as $\theta = 0.9$ (“theta”).`,
    text`To get the likelihood of a whole message, we **multiply** one factor for each word: $\theta$
      if it is present, and $1 - \theta$ if it is absent. This assumes that, within a class, words
      turn up independently of one another. They do not, which is why the method is called **Naive**
      Bayes. It works well all the same.`,
    "Products get small, so this plot’s axes zoom in as the point nears the origin.",
  ],
  after: [
    "## One zero ruins everything",
    text`None of our ten spam messages said “meeting”, so its $\theta$ is 0. Any message with that
      word has $x = 0$, whatever else it says, and no slope can put it in $c$. A $\theta$ of 1 does
      the same harm when the word is absent.`,
    text`But ten examples cannot show that something is impossible. **Smoothing** adds a few imaginary
      messages to every count: $\alpha$ with the word and $\beta$ without. No estimate is then 0 or 1.
      Add too many, though, and they drown out the real ones.`,
    text`Yes-or-no features like these are called **Bernoulli** features. The lab also has a
      multinomial model, which counts how often each word occurs.`,
  ],
  formulas: [
    text`x = \underbrace{\live{prior}}_{P(c)} \times \underbrace{\live{x1}}_{\text{free}} \times
      \underbrace{\live{x2}}_{\text{thanks}} \times \underbrace{\live{x3}}_{\text{meeting}} = \live{x}`,
    text`y = \live{priorNot} \times \live{y1} \times \live{y2} \times \live{y3} = \live{y}`,
    text`\theta_{\text{meeting in }c} = \frac{\text{count} + \alpha}{10 + \alpha + \beta} =
      \frac{\live{c3} + \live{alpha}}{10 + \live{alpha} + \live{beta}} = \live{theta}`,
  ],
  tasks: [{
    ask: "This message looks like spam. Tick “meeting” to slip that word into it.",
    isDone: (values) => values.has3 === 1 && pointOf(values).x === 0,
    note:
      "The point hit the axis. One word never seen in spam made $x$ exactly 0, and no slope can help.",
  }, {
    ask:
      text`Pretend that each class had $\alpha$ more messages with each word. Keep “meeting” ticked,
      and raise $\alpha$ until the message is caught as spam again.`,
    start: WITH_MEETING,
    isDone: (values) =>
      values.has3 === 1 && values.alpha > 0 && pointOf(values).x > pointOf(values).y,
    note: "“Meeting” still counts against spam, but it no longer has a veto.",
  }, {
    ask:
      text`Likewise, $\beta$ adds messages without each word. Now overdo it: push both $\alpha$ and
      $\beta$ to 10.`,
    start: { alpha: 1, beta: 1 },
    isDone: ({ alpha, beta }) => alpha >= 10 && beta >= 10,
    note:
      text`The point drifted towards the line. Every $\theta$ is being pulled to one half, so the
      words say less and less.`,
  }],
  presets: [
    { label: "A zero probability (Figure 5)", values: WITH_MEETING },
    { label: "The same, smoothed", values: { ...WITH_MEETING, alpha: 1, beta: 1 } },
  ],
  cover: { ...WITH_MEETING, m: 0.6 },
  view(values) {
    const at = pointOf(values);
    const present = perFeature(values, "has").map(Boolean);
    const zoom = ZOOMS.find((max) => Math.max(at.x, at.y) <= 0.95 * max) ?? 1;
    const scene = { ...jointFrame(zoom), line: throughOrigin(values.m), dots: [{ at }] };
    return {
      scene,
      handles: [slopeHandle(scene)],
      caption: decisionCaption(scene, at, "The message"),
      live: {
        ...at,
        ...numbered("x", factors(thetas(values, "c"), present)),
        ...numbered("y", factors(thetas(values, "n"), present)),
        priorNot: 1 - values.prior,
        theta: thetas(values, "c")[2],
      },
    };
  },
});
