// Scores and cut decisions on exams with heavy essays, against the truth.
// deno run -A bench/heavy-questions.ts [FIRST SEED] [SEEDS]
import { fit, readResponses } from "../lib/mod.ts";
import { mean } from "../lib/statistics/moments.ts";
import { essayExam } from "../tests/analysis/exams.ts";
import { records } from "../tests/analysis/support.ts";

const [FIRST, COUNT] = [Number(Deno.args[0] ?? 101), Number(Deno.args[1] ?? 10)];
const CUT = 0.5;

const table = [];
for (const marks of [[40], [20], [25, 25]]) {
  for (const own of [0, 0.5, 0.8]) {
    const students = [];
    for (let seed = FIRST; seed < FIRST + COUNT; seed++) {
      const { text, trueShares } = essayExam(seed, { own, marks });
      const model = await fit((await readResponses(text)).responses, { seed, threads: 1 });
      const decisions = records(model, "mastery", { cut: CUT });
      students.push(
        ...records(model, "overall").map((row, who) => ({
          ...row,
          decision: decisions[who].decision,
          truth: trueShares[Number(row.student.slice(1))],
        })),
      );
    }
    const firm = students.filter(({ decision }) => decision !== "too close to call");
    const percent = (values) => +(100 * mean(values.map(Number))).toFixed(1);
    const error = (name) =>
      +(100 * Math.sqrt(mean(students.map((one) => (one[name] - one.truth) ** 2)))).toFixed(1);
    table.push({
      "essays": marks.join(" + "),
      "recurs": own,
      "error": error("overall"),
      "of marks": error("share_of_marks"),
      "held %": percent(students.map(({ low, truth, high }) => low <= truth && truth <= high)),
      "firm %": percent(students.map((one) => firm.includes(one))),
      "wrong %": percent(firm.map(({ decision, truth }) => decision === "above" !== truth >= CUT)),
      "far %": percent(students.map(({ far_from_marks }) => far_from_marks)),
    });
  }
}
console.table(table);
