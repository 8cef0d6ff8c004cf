// How often the count on a random nine tenths of the students lies in the range that all of them give.
//
//   deno run -A bench/skills-range.ts [--resamples N] FILE…
import { parseArgs } from "node:util";
import { selectResponses } from "../lib/attempts/views/records.ts";
import { fit, readResponses, type Responses } from "../lib/mod.ts";
import type { EstimatorOptions } from "../lib/models/fit-options.ts";
import type { TestModel } from "../lib/models/model.ts";
import { Random } from "../lib/statistics/random.ts";

const { values: { resamples }, positionals: files } = parseArgs({
  options: { resamples: { type: "string", default: "20" } },
  allowPositionals: true,
});
const options: EstimatorOptions = { threads: 1, skipsChecks: true };
const fitted = (responses: Responses): Promise<TestModel> =>
  fit(responses, options) as Promise<TestModel>;

for (const file of files) {
  const { responses } = await readResponses(await Deno.readFile(file));
  const whole = await fitted(responses);
  const [low, high] = whole.skillChoice!.range!;
  const counts = [];
  for (let seed = 1; seed <= Number(resamples); seed++) {
    const isKept = new Random(seed).shuffle(responses.studentIds.map((_, at) => at % 10 > 0));
    const part = selectResponses(responses, (at) => isKept[responses.student[at]]);
    counts.push((await fitted(part)).skills.length);
  }
  const inside = counts.filter((count) => count >= low && count <= high).length;
  console.log(
    `${file}: ${whole.skills.length} skills, range ${low} to ${high}; ` +
      `${inside} of ${counts.length} inside (${counts.sort().join(" ")})`,
  );
}
