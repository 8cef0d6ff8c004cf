// The tracing filter as docs/reference/learning.md states it, in float64 and with whole covariances.
import { DRIFT, REGIMES } from "../../lib/models/learning/regimes.ts";
import { offsetsOf, widthOf } from "../../lib/wasm/tracing/rows.ts";

const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const dot = (a, b) => total(a.map((value, at) => value * b[at]));
const range = (length) => [...Array(length).keys()];
const room = (chance) => 1 - chance ** 4;

function newBelief(size) {
  const covariance = range(size).map((i) => range(size).map((j) => Number(i === j)));
  return { mean: range(size).map(() => 0), covariance };
}

function forget(belief, rates) {
  const kept = rates.map((rate) => Math.exp(-rate));
  belief.mean = belief.mean.map((value, i) => kept[i] * value);
  belief.covariance = belief.covariance.map((row, i) =>
    row.map((value, j) => kept[i] * kept[j] * value + (i === j ? 1 - kept[i] ** 2 : 0))
  );
}

function look({ mean, covariance }, loadings) {
  const reach = covariance.map((row) => dot(row, loadings));
  return { mean: dot(mean, loadings), variance: dot(reach, loadings), reach };
}

function update(belief, { reach }, pull, information, gain, noise) {
  belief.mean = belief.mean.map((value, i) => value + pull * reach[i] + gain[i]);
  belief.covariance = belief.covariance.map((row, i) =>
    row.map((value, j) => value - information * reach[i] * reach[j] + (i === j ? noise[i] : 0))
  );
}

/** The other regimes' chances, the mixture's, and the move by Bayes' rule once the answer is in. */
function mixture(belief, filtered, difficulty, days, credit) {
  const chances = belief.levels.map((level, j) =>
    j === 0 ? filtered : sigmoid(
      level - REGIMES.fading[j] * Math.log1p(days) - REGIMES.steepness[j] * difficulty,
    )
  );
  const mixed = dot(belief.weights, chances);
  const joint = chances.map((p, j) => belief.weights[j] * p ** credit * (1 - p) ** (1 - credit));
  belief.weights = joint.map((own, j) =>
    (1 - DRIFT) * own / total(joint) + DRIFT * REGIMES.drift[j]
  );
  belief.levels = belief.levels.map((level, j) => level + REGIMES.rate[j] * (credit - chances[j]));
  belief.run = credit < 0.5 ? Math.min(belief.run + 1, 8) : 0;
  return mixed;
}

/** Each answer's chance. An answer is `{ item, row, skills, correct, time }`, and may be partly correct. */
export function plainChances(tables, answers) {
  const { factors } = tables;
  const [at, motionAt] = [offsetsOf("skills", factors), offsetsOf("logMotion", factors)];
  const [wide, narrow] = [widthOf("skills", factors), widthOf("items", factors)];
  const rowOf = (table, row, width = wide) =>
    tables[table].subarray(row * width, (row + 1) * width);
  const allMotion = Array.from(tables.logMotion, Math.exp);
  const motion = (part, size) => allMotion.slice(motionAt[part], motionAt[part] + size);
  const ratesOf = (parts, size, seconds, between) => {
    const gaps = [1, Math.log1p(seconds / 60), Math.log1p(seconds / 86400), Math.log1p(between)];
    return range(size).map((i) => dot(gaps, parts.map((part) => allMotion[motionAt[part] + i])));
  };
  const shared = newBelief(factors);
  const beliefs = new Map();

  return answers.map(({ item, row, skills, correct, time }, count) => {
    const earlier = range(count).filter((before) => answers[before].item === item);
    const outcomes = earlier.map((before) => Math.round(answers[before].correct));
    const last = earlier.at(-1);
    const [since, seconds] = earlier.length
      ? [count - last - 1, time - answers[last].time]
      : [0, 0];
    const isAgain = last === count - 1;
    const past = [
      ...[total(outcomes), outcomes.length - total(outcomes), since, seconds / 60].map(Math.log1p),
      ...[Math.log1p(seconds / 86400), Math.log(skills.length)],
      ...[Number(isAgain && outcomes.at(-1) === 0), outcomes.at(-1) ?? 0],
    ];
    const context = rowOf(
      "contexts",
      parseInt(`1${outcomes.slice(-3).join("")}${Number(isAgain)}`, 2),
    );
    const [own, skillRows] = [rowOf("items", row, narrow), skills.map((k) => rowOf("skills", k))];
    const question = Array.from(
      tables.shared,
      (value, i) =>
        value + (own[i] ?? 0) + (i < at.past && earlier.length ? context[i] : 0) +
        total(skillRows.map((values) => values[i])) / skills.length,
    );
    const part = (name, size) => question.slice(at[name], at[name] + size);
    const slope = Math.exp(question[at.logSlope]);
    const [guess, slip] = [at.guess, at.slip].map((i) => 1e-4 + 0.49 * sigmoid(question[i]));

    const gap = time - (answers[count - 1]?.time ?? time);
    forget(shared, ratesOf(["step", "minutes", "days", "between"], factors, gap, 0));
    const common = look(shared, part("loadings", factors));
    const needs = skills.map((skill) => {
      const belief = beliefs.get(skill) ??
        { ...newBelief(4), count, time, run: 0, weights: REGIMES.start, levels: REGIMES.level };
      const scale = (name) =>
        rowOf("skills", skill)[at[name]] + context[at[name]] +
        tables.logMotion[motionAt.runs + 4 * belief.run + at[name] - at.skillDifficulty];
      const days = (time - belief.time) / 86400;
      const parts = ["skillStep", "skillMinutes", "skillDays", "skillBetween"];
      const rates = ratesOf(parts, 4, time - belief.time, count - belief.count);
      forget(belief, rates.map((rate) => rate * Math.exp(scale("logForgetting"))));
      beliefs.set(skill, Object.assign(belief, { count: count + 1, time }));
      const view = look(belief, motion("spread", 4).map((w) => w * Math.exp(scale("logSpread"))));
      const margin = common.mean + view.mean + dot(past, part("past", 8)) -
        question[at.difficulty] -
        scale("skillDifficulty");
      const flat = slope /
        Math.sqrt(1 + Math.PI / 8 * slope ** 2 * (common.variance + view.variance));
      const gain = Math.exp(scale("logGain"));
      return { belief, view, flat, days, gain, pass: sigmoid(flat * margin) };
    });
    const earned = needs.reduce((product, { pass }) => product * pass, 1 - guess - slip);
    const chance = guess + earned;

    const effects = needs.map(({ pass, flat }) => earned * (1 - pass) * flat);
    const pulls = effects.map((effect) => effect * (correct - chance) / (chance * (1 - chance)));
    const informations = effects.map((effect) => effect ** 2 / (chance * (1 - chance)));
    const free = skills.map((k) => Number(!tables.pinned?.includes(k)));
    needs.forEach(({ belief, view, pass, gain }, k) => {
      const gains = motion("gain", 4).map((value) => value * gain * free[k] * room(pass));
      const noise = motion("noise", 4).map((value) => value * room(pass));
      update(belief, view, pulls[k], informations[k], gains, noise);
    });
    const growth = part("growth", factors).map((value) =>
      value * room(chance) * total(free) / free.length
    );
    update(shared, common, total(pulls), total(informations), growth, growth.map(() => 0));
    return total(
      needs.map(({ belief, days }) => mixture(belief, chance, own[at.difficulty], days, correct)),
    ) / needs.length;
  });
}

export function plainLoss(tables, students) {
  return total(
    students.flatMap((answers) =>
      plainChances(tables, answers).map((chance, at) => {
        const { weight, correct } = answers[at];
        return -weight * (correct * Math.log(chance) + (1 - correct) * Math.log(1 - chance));
      })
    ),
  );
}
