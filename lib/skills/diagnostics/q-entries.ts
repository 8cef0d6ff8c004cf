// If an item's row of the Q-matrix is right, how a student did on any skill's other items says
// nothing more about its residual. This is a score test of that, for every item and skill.
import { quoted } from "../../responses/wording.ts";
import { qMatrix } from "../embeddings.ts";
import type { SkillModel } from "../model.ts";
import { type Finding, finding } from "./finding.ts";
import { varianceOf } from "./item-fit.ts";
import { normalTail, standsOut } from "./significance.ts";
import { PRIOR_ANSWERS, type Survey } from "./survey.ts";

const FEWEST_ANSWERS = 50;
/** The least correlation with the residuals that is worth reporting. */
const NOTABLE_CORRELATION = 0.1;

/** students × skills, over a student's answers to the skill's items. */
interface Subscores {
  readonly skills: number;
  /** Right answers beyond the pass rates. */
  readonly excess: Float32Array;
  readonly answers: Float32Array;
}

export function qFindings(model: SkillModel, survey: Survey, skip: ReadonlySet<string>): Finding[] {
  if (!model.training.expertQ) return [];
  const { itemIds, skills, needs } = qMatrix(model);
  const subscores = subscoresOf(survey, needs, skills.length);
  const items = [...itemIds.keys()].filter((item) =>
    survey.byItem[item].length >= FEWEST_ANSWERS && !skip.has(itemIds[item])
  );
  return items.flatMap((item) => {
    const scores = scoreTests(survey, subscores, item, needs[item]);
    const isSure = (z: number): boolean =>
      z / Math.sqrt(survey.byItem[item].length) >= NOTABLE_CORRELATION &&
      standsOut(normalTail(z), items.length * skills.length);
    const id = itemIds[item];
    const found = [];
    // Skills share items, so a missing one lifts its neighbours too: only the best is named.
    const [wanted] = [...skills.keys()]
      .filter((skill) => !needs[item].includes(skill) && isSure(scores[skill]))
      .sort((a, b) => scores[b] - scores[a]);
    if (wanted !== undefined) {
      const message = `${quoted(id)} seems to need ${quoted(skills[wanted])}: students who are ` +
        "strong in it pass more often than the listed skills explain.";
      found.push(finding("missing-q-entry", { items: [id], skills: [skills[wanted]] }, message));
    }
    for (const skill of needs[item].filter((skill) => isSure(-scores[skill]))) {
      const message = `${quoted(id)} may not need ${quoted(skills[skill])}: students who are ` +
        "weak in it pass more often than they should.";
      found.push(finding("unsupported-q-entry", { items: [id], skills: [skills[skill]] }, message));
    }
    return found;
  });
}

function subscoresOf(
  { students, owner, item, correct, passRate }: Survey,
  needs: readonly (readonly number[])[],
  skills: number,
): Subscores {
  const excess = new Float32Array(students.length * skills);
  const answers = new Float32Array(students.length * skills);
  for (let at = 0; at < item.length; at++) {
    for (const skill of needs[item[at]]) {
      excess[owner[at] * skills + skill] += correct[at] - passRate[item[at]];
      answers[owner[at] * skills + skill]++;
    }
  }
  return { skills, excess, answers };
}

/** For each skill, a z for the residuals' rise with its subscore. */
function scoreTests(
  { byItem, owner, correct, chance, passRate }: Survey,
  { skills, excess, answers }: Subscores,
  item: number,
  needed: readonly number[],
): number[] {
  const positions = byItem[item];
  const residuals = Float64Array.from(positions, (at) => correct[at] - chance[at]);
  const variances = Float64Array.from(positions, (at) => varianceOf(chance[at]));
  const inner = (a: Float64Array, b: Float64Array): number => {
    let total = 0;
    for (let at = 0; at < a.length; at++) total += variances[at] * a[at] * b[at];
    return total;
  };
  const without = (values: Float64Array, direction: Float64Array): Float64Array => {
    const share = inner(values, direction) / (inner(direction, direction) || 1);
    for (let at = 0; at < values.length; at++) values[at] -= share * direction[at];
    return values;
  };
  // The item's level and slope were fitted to these answers, so neither can count as evidence.
  const level = new Float64Array(positions.length).fill(1);
  const logits = Float64Array.from(positions, (at) => Math.log(chance[at] / (1 - chance[at])));
  const slope = without(logits, level);

  const subscore = new Float64Array(positions.length);
  return Array.from({ length: skills }, (_, skill) => {
    const own = Number(needed.includes(skill));
    positions.forEach((at, to) => {
      const cell = owner[at] * skills + skill;
      const others = excess[cell] - own * (correct[at] - passRate[item]);
      subscore[to] = others / (answers[cell] - own + PRIOR_ANSWERS);
    });
    without(without(subscore, level), slope);
    const score = residuals.reduce((total, residual, at) => total + residual * subscore[at], 0);
    return score / Math.sqrt(inner(subscore, subscore) + 1e-3);
  });
}
