// Weekly quizzes on new items, where learning cannot be told from easier items. The class's mean
// chance should then stay level, whatever is planted. With shuffled items it should follow the truth.
//
//   deno run -A bench/learning/weekly.ts [STUDENTS...]
import { fit } from "../../lib/models/fit.ts";
import { asLearning } from "../../lib/models/learning/students.ts";
import { mean } from "../../lib/statistics/moments.ts";
import { classRise, type Term, weeklyLog } from "./weekly-log.ts";

const SEEDS = [1, 2, 3, 4, 5];
const TERMS: Record<string, Omit<Term, "students" | "seed">> = {
  "no gain, easier items": { gain: 0, easing: 2 },
  "no gain, harder items": { gain: 0, easing: -2 },
  "neither": { gain: 0, easing: 0 },
  "gain, harder items": { gain: 2, easing: -2 },
  "gain alone": { gain: 2, easing: 0 },
  "no gain, beside shuffled skills that gain": { gain: 0, easing: 2, shuffled: 2 },
};

const rows = [];
for (const students of Deno.args.length > 0 ? Deno.args.map(Number) : [10, 25, 80, 300]) {
  for (const [planted, term] of Object.entries(TERMS)) {
    const rises: number[][] = [];
    for (const seed of SEEDS) {
      const attempts = weeklyLog({ ...term, students, seed });
      rises.push(classRise(asLearning(await fit(attempts, { method: "tracing", threads: 1 }))));
    }
    const inPoints = (from: number, to?: number): number =>
      Number((100 * mean(rises.flatMap((own) => own.slice(from, to)))).toFixed(1));
    const { shuffled = 0 } = term;
    const beside = shuffled > 0 && { "in the shuffled": inPoints(0, shuffled) };
    rows.push({ students, planted, "rise in points": inPoints(shuffled), ...beside });
  }
}
console.table(rows);
