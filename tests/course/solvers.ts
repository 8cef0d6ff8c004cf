// A second solution to every exercise, worked from the question alone as a learner would, with
// plain arithmetic and none of the course's code. `slip` is a typical wrong answer, given as the
// fields that differ, and `mistake` is what the grader should call it.
const { log, exp, abs, ceil, max, min } = Math;

function numbersIn(text) {
  const plain = text.replaceAll("−", "-").replace(/[fF]_\d/g, "");
  return (plain.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
}

const times = (values) => values.reduce((a, b) => a * b);
const row = (question, index) => question.table.rows[index].slice(1);
const numberRow = (question, index) => row(question, index).map((cell) => numbersIn(cell)[0]);
const dots = (question) => question.plot.scene.dots.map((dot) => dot.at);

function factorsIn(question, index) {
  const states = question.table.rows.at(-1).slice(1);
  return numberRow(question, index).map((theta, at) =>
    states[at] === "present" ? theta : 1 - theta
  );
}

/** Searches slopes for the widest gap between the first point, below, and the others. */
function separate([inside, ...outside]) {
  const candidates = Array.from({ length: 400 }, (_, step) => {
    const m = Number((10 ** (step / 100 - 2)).toPrecision(3));
    const [floor, ceiling] = [inside.y - m * inside.x, min(...outside.map((p) => p.y - m * p.x))];
    return { m, q: (floor + ceiling) / 2, gap: (ceiling - floor) / Math.hypot(1, m) };
  });
  const { m, q } = candidates.reduce((a, b) => b.gap > a.gap ? b : a);
  return { m, q };
}

const SOLVERS = {
  "slope-between": ([a]) => {
    const m = (1 - a) / a * 1.08;
    return [{ m }, { m: 1 / m }, "inverted-ratio"];
  },
  "losses-for-slope": ([hit, pass, m]) => [
    { miss: hit + m, alarm: pass + 1 },
    { miss: 10 * m, alarm: 10 },
    "ignored-correct-losses",
  ],
  "losses-upside-down": ([hit, pass, alarm, m]) => [
    { miss: hit + m * (alarm - pass), side: alarm > pass ? "below" : "above" },
    { miss: m * alarm },
    "ignored-correct-losses",
  ],
  "rare-disease": ([cases, caught, alarms]) => [
    { posterior: cases * caught / (cases * caught + (1000 - cases) * alarms) },
    { posterior: caught / 100 },
    "likelihood-as-posterior",
  ],
  "slope-from-likelihoods": ([a, b, prior], { paragraphs }) => [
    { m: b * (1 - prior) / (a * prior), side: /bar c/.test(paragraphs[1]) ? "smaller" : "larger" },
    { m: b / a },
    "ignored-prior",
  ],
  "prior-and-slope": ([a, b, , prior]) => [
    { m: b * (1 - prior) / (a * prior), trend: "against" },
    { trend: "odds" },
    "inverted-ratio",
  ],
  "place-joint-point": ([a, b, prior]) => [
    { x: a * prior, y: b * (1 - prior) },
    { y: b * prior },
    "same-prior",
  ],
  "balance-classes": ([rare, all, alarm]) => [
    { m: all / rare - 1, miss: alarm * (all / rare - 1) },
    { m: rare / (all - rare) },
    "inverted-ratio",
  ],
  "prior-threshold": ([a, b, m]) => [
    { prior: 1 / (1 + m * a / b) },
    { prior: 1 / (1 + b / (m * a)) },
    "swapped-classes",
  ],
  "multiply-features": (_, question) => [
    { likelihood: times(factorsIn(question, 0)) },
    { likelihood: times(numberRow(question, 0)) },
    "absent-as-present",
  ],
  "flip-a-feature": ([theta, before], { paragraphs }) => {
    const odds = (theta / (1 - theta)) ** (/added/.test(paragraphs[1]) ? 1 : -1);
    return [{ likelihood: before * odds }, { likelihood: before / odds }, "inverted-ratio"];
  },
  "certain-feature": (_, question) => {
    const [positive, negative] = [0, 1].map((index) => times(factorsIn(question, index)));
    const decision = positive > negative ? "positive" : "negative";
    const slip = { positive: positive || 0.2, negative: negative || 0.2 };
    return [{ positive, negative, decision }, slip, "missed-zero"];
  },
  "zero-coordinate": (_, question) => {
    const [inX, inY] = [0, 1].map((index) => factorsIn(question, index).indexOf(0));
    const answer = { culprit: `f${max(inX, inY) + 1}`, slopes: inX >= 0 ? "none" : "all" };
    return [answer, { slopes: "flat" }, "slope-fixes-zero"];
  },
  "smooth-a-count": ([count, all, alpha, beta]) => [
    { theta: (count + alpha) / (all + alpha + beta) },
    { theta: count / all },
    "unsmoothed",
  ],
  "choose-smoothing": ([all, beta, low, high]) => [
    { alpha: (low + high) / 2 * (all + beta) },
    { alpha: low },
    "too-little-smoothing",
  ],
  "separate-three": (_, question) => {
    const points = question.plot.scene.dots.map(({ label }) => {
      const [x, y] = [0, 1].map((index) =>
        times(numberRow(question, index).map((theta, at) => label[at] === "1" ? theta : 1 - theta))
      );
      return { x: x / 2, y: y / 2 };
    });
    return [{ x: points[0].x, ...separate(points) }, { q: 0 }, "no-intercept"];
  },
  "line-from-costs": ([miss, alarm, feeC, feeN]) => [
    { m: miss / alarm, q: (feeN - feeC) / alarm },
    { q: feeN - feeC },
    "unscaled-intercept",
  ],
  "negative-slope": ([m, hit, pass, alarm]) => [
    { miss: hit + m * (alarm - pass), meaning: alarm < pass ? "alarm" : "miss" },
    { meaning: "sensible" },
    "misread-losses",
  ],
  "count-to-underflow": ([, exponent, factor]) => {
    const count = ceil(exponent / Math.log10(factor));
    return [{ count }, { count: count - 1 }, "off-by-one"];
  },
  "place-log-point": ([x, y]) => [
    { x: log(x), y: log(y) },
    { x: Math.log10(x), y: Math.log10(y) },
    "base-ten",
  ],
  "shift-between": ([ax, ay]) => {
    const shift = Number((ay - ax + 0.2).toFixed(1));
    return [{ shift, m: exp(shift) }, { m: 10 ** shift }, "base-ten"];
  },
  "shift-from-losses": ([miss, alarm]) => [
    { shift: log(miss) - log(alarm) },
    { shift: miss / alarm },
    "mixed-spaces",
  ],
  "slide-down-the-diagonal": ([x, y, evidence]) => [
    { x: log(exp(x) * evidence), y: log(exp(y) * evidence) },
    { x: x * evidence, y: y * evidence },
    "multiplied-logs",
  ],
  "recover-the-posterior": ([x, y]) => [
    { posterior: 1 / (1 + exp(y - x)) },
    { posterior: x / (x + y) },
    "mixed-spaces",
  ],
  "sum-the-logs": ([prior], question) => {
    const likelihood = times(factorsIn(question, 0));
    return [{ x: log(prior * likelihood) }, { x: log(likelihood) }, "ignored-prior"];
  },
  "strongest-clue": (_, question) => {
    const ratios = factorsIn(question, 0).map((factor, at) => factor / factorsIn(question, 1)[at]);
    const best = max(...ratios);
    const answer = { feature: `f${ratios.indexOf(best) + 1}`, vote: log(best) };
    return [answer, { vote: best }, "mixed-spaces"];
  },
  "bend-the-curve": (_, question) => {
    const points = numberRow(question, 0).map((x, at) => ({
      x: exp(x),
      y: exp(numberRow(question, 1)[at]),
    }));
    return [separate(points), { q: 0 }, "no-intercept"];
  },
  "floor-or-wall": ([m, q]) => [
    { shape: q > 0 ? "floor" : "wall", limit: log(q > 0 ? q : abs(q) / m) },
    { shape: q > 0 ? "wall" : "floor" },
    "wrong-bend",
  ],
  "precision-and-recall": (_, question) => {
    const [[tp, fn], [fp]] = [numberRow(question, 0), numberRow(question, 1)];
    const [precision, recall] = [tp / (tp + fp), tp / (tp + fn)];
    const swapped = { precision: recall, recall: precision };
    return [{ precision, recall }, swapped, "swapped-precision-recall"];
  },
  "f1-score": (_, question) => {
    const [[tp, fn], [fp]] = [numberRow(question, 0), numberRow(question, 1)];
    const [p, r] = [tp / (tp + fp), tp / (tp + fn)];
    return [{ f1: 2 / (1 / p + 1 / r) }, { f1: (p + r) / 2 }, "plain-average"];
  },
  "tune-for-recall": ([percent], question) => {
    const kinds = question.plot.scene.dots.map((dot) => dot.kind);
    const gaps = dots(question).map(({ x, y }) => y - x);
    const options = gaps.map((gap) => {
      const taken = kinds.filter((_, at) => gaps[at] < gap + 0.1);
      const hits = taken.filter((kind) => kind === "positive").length;
      return { shift: gap + 0.1, merit: hits * 20 >= percent ? hits / taken.length : 0 };
    });
    const { shift } = options.reduce((a, b) => b.merit > a.merit ? b : a);
    return [{ shift }, { shift: 6 }, "lost-precision"];
  },
  "choose-by-folds": (_, question) => {
    const rows = question.table.rows.map((cells) => cells.map((cell) => numbersIn(cell)[0]));
    const mean = ([, , a, b, c]) => (a + b + c) / 3;
    const best = rows.reduce((a, b) => mean(b) > mean(a) ? b : a);
    const overfitted = rows.reduce((a, b) => b[1] > a[1] ? b : a);
    const answer = { alpha: String(best[0]), score: mean(best) };
    return [answer, { alpha: String(overfitted[0]) }, "trusted-training"];
  },
};

function typed(values) {
  const type = (value) => typeof value === "number" ? String(Number(value.toPrecision(6))) : value;
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, type(value)]));
}

/** Undefined for an exercise that has no second solution here. */
export function solve(id, question) {
  if (!(id in SOLVERS)) return undefined;
  const [right, slip, mistake] = SOLVERS[id](numbersIn(question.paragraphs.join(" ")), question);
  return { right: typed(right), wrong: typed({ ...right, ...slip }), mistake };
}
