// How often the 90% intervals of difficulties hold the truth, with the true Q-matrix given.
// deno run -A bench/difficulty-intervals.ts [SEEDS]
import { columns } from "../lib/cli/output.ts";
import { paperDesign } from "../lib/experiments/synthetic/designs.ts";
import { answerSheets, simulate, type Simulation } from "../lib/experiments/synthetic/simulate.ts";
import { fit, modelTable } from "../lib/mod.ts";
import { itemAt } from "../lib/models/test/mltm/links.ts";
import { spread } from "../lib/statistics/comparisons.ts";
import { Z_90 } from "../lib/statistics/intervals.ts";
import { mean } from "../lib/statistics/moments.ts";
import { Random } from "../lib/statistics/random.ts";
import { shiftsOf } from "./origins.ts";

const SEEDS = Number(Deno.args[0] ?? 5);
const CASES: Record<string, (seed: number) => Simulation> = {
  "10q3": (seed) => simulate("10q3", seed),
  "10q3, normal levels": (seed) => withNormalLevels(simulate("10q3", seed), seed),
  "10q3, 200 students": (seed) => simulate({ ...paperDesign("10q3"), students: 200 }, seed),
  "2q2": (seed) => simulate("2q2", seed),
};

/** The paper's levels are uniform, while the model assumes that they are normal. */
function withNormalLevels({ design, truth, responses }: Simulation, seed: number): Simulation {
  const random = new Random(seed);
  const { mean, sd } = spread(truth.students);
  const normal = (): number =>
    Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(random.uniform(0, 2 * Math.PI));
  const redrawn = { ...truth, students: truth.students.map(() => mean + sd * normal()) };
  const correct = [...answerSheets(design, redrawn, seed)].flatMap((sheet) => [...sheet.correct]);
  return { design, truth: redrawn, responses: { ...responses, correct: Uint8Array.from(correct) } };
}

/** For each difficulty, whether its interval holds the truth, and whether the narrow one would. */
async function trial({ truth, responses }: Simulation, pure: boolean, seed: number) {
  const model = await fit(responses, { q: truth.q, pure, seed });
  const shifts = shiftsOf(model, truth);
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
for (const [name, draw] of Object.entries(CASES)) {
  for (const pure of [true, false]) {
    const results: Awaited<ReturnType<typeof trial>> = [];
    for (let seed = 1; seed <= SEEDS; seed++) results.push(...await trial(draw(seed), pure, seed));
    const means = (["held", "width", "narrow"] as const).map((key) =>
      mean(results.map((result) => result[key])).toFixed(3)
    );
    rows.push([name, pure ? "pure" : "default", ...means]);
  }
}
console.log(columns(rows));
