// How often the 90% intervals of difficulties hold the truth, with the true Q-matrix given.
// deno run -A bench/difficulty-intervals.ts [SEEDS]
import { columns } from "../lib/cli/output.ts";
import { type Design, paperDesign } from "../lib/experiments/designs.ts";
import { simulate } from "../lib/experiments/simulate.ts";
import { mean } from "../lib/experiments/statistics.ts";
import { fit, modelTable } from "../lib/mod.ts";
import { itemAt } from "../lib/skills/links.ts";
import { Z_90 } from "../lib/skills/posterior.ts";

const SEEDS = Number(Deno.args[0] ?? 5);
const DESIGNS: Record<string, Design> = {
  "10q3": paperDesign("10q3"),
  "10q3, 200 students": { ...paperDesign("10q3"), students: 200 },
  "2q2": paperDesign("2q2"),
};

/** For each difficulty, whether its interval holds the truth, and whether the narrow one would. */
async function trial(design: Design, pure: boolean, seed: number) {
  const { truth, responses } = simulate(design, seed);
  const model = await fit(responses, { q: truth.q, pure, seed });
  // Only θ − β is identified, so each skill is shifted to put the mean student where they truly are.
  const shifts = model.skills.map((_, skill) =>
    mean(responses.studentIds.map((_, student) => {
      const cell = student * truth.skills + skill;
      return model.students.estimate[cell] - truth.students[cell];
    }))
  );
  return [...modelTable(model, "item-intervals").rows].map((row) => {
    const [id, name, estimate, low, high] = row as [string, string, number, number, number];
    const [item, skill] = [responses.itemIds.indexOf(id), model.skills.indexOf(name)];
    const target = truth.items[item * truth.skills + skill] + shifts[skill];
    const link = itemAt(model.items, item).links.find((link) => link.skill === skill)!;
    return {
      held: Number(low <= target && target <= high),
      narrow: Number(Math.abs(target - estimate) <= Z_90 * link.difficultySpread),
      width: high - low,
    };
  });
}

const rows = [["Set", "Model", "Coverage", "Mean width", "With all else taken as known"]];
for (const [name, design] of Object.entries(DESIGNS)) {
  for (const pure of [true, false]) {
    const results: Awaited<ReturnType<typeof trial>> = [];
    for (let seed = 1; seed <= SEEDS; seed++) results.push(...await trial(design, pure, seed));
    const means = (["held", "width", "narrow"] as const).map((key) =>
      mean(results.map((result) => result[key])).toFixed(3)
    );
    rows.push([name, pure ? "pure" : "default", ...means]);
  }
}
console.log(columns(rows));
