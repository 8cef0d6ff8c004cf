// Half-length forms against random ones, on students who were not used to choose them.
// deno run -A bench/short-forms.ts [FILE…], where each file is a whole test with no blanks.
import { readFileSync } from "node:fs";
import { selectResponses } from "../lib/attempts/views/records.ts";
import { fit, readResponses, score, shorten } from "../lib/mod.ts";
import { pearson } from "../lib/statistics/comparisons.ts";
import { Random } from "../lib/statistics/random.ts";

const RANDOM_FORMS = 100;
const MOST_JUDGED = 500;
const SEEDS = [1, 2, 3];

console.log("file, seed: r with the whole test and random forms beaten, by score and by marks");
for (const path of Deno.args.length > 0 ? Deno.args : ["data/fraction-subtraction.csv"]) {
  const { responses } = await readResponses(readFileSync(path));
  const { studentIds, itemIds, student, item, correct } = responses;
  for (const seed of SEEDS) {
    const random = new Random(seed);
    const order = random.shuffle([...studentIds.keys()]);
    const judges = order.slice(0, Math.min(MOST_JUDGED, order.length >> 1));
    const isJudge = new Set(judges);
    const training = selectResponses(responses, (at) => !isJudge.has(student[at]));
    const model = await fit(training, { seed, threads: 1 });

    const scoresOn = (form: readonly string[]): number[][] => {
      const isAsked = (at: number) => isJudge.has(student[at]) && form.includes(itemIds[item[at]]);
      const answers = selectResponses(responses, isAsked);
      const marks = studentIds.map(() => 0);
      correct.forEach((right, at) => marks[student[at]] += isAsked(at) ? right : 0);
      const own = { ...answers, studentIds: judges.map(String) };
      const places = new Map(judges.map((who, at) => [who, at]));
      const { overall } = score(model, {
        ...own,
        student: own.student.map((who) => places.get(who)!),
      });
      return [[...overall], judges.map((who) => marks[who])];
    };
    const whole = scoresOn(itemIds);
    const agreement = (form: readonly string[]): number[] =>
      scoresOn(form).map((scores, kind) => pearson(scores, whole[kind]));

    const items = itemIds.length >> 1;
    const chosen = agreement(shorten(model, { items }).items);
    const rivals = Array.from(
      { length: RANDOM_FORMS },
      () => agreement(random.shuffle([...itemIds]).slice(0, items)),
    );
    const figures = chosen.map((r, kind) => {
      const beaten = rivals.filter((rival) => rival[kind] < r).length / RANDOM_FORMS;
      return `${r.toFixed(3)} ${(100 * beaten).toFixed(1)}%`;
    });
    console.log(`${path}, ${seed}: ${figures.join(", ")}`);
  }
}
