// A one-skill fit's log likelihood and standard errors beside mirt's. It needs Rscript with mirt.
// deno run -A bench/peers/likelihood.ts [FILE]. The default is 2,000 students on a simulated 2PL.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { analyse } from "../../lib/analysis/analyse.ts";
import { fit, readResponses } from "../../lib/mod.ts";
import { familyOf } from "../../lib/models/test/families.ts";
import { likelihoodOf } from "../../lib/models/test/likelihood.ts";
import { Random } from "../../lib/statistics/random.ts";
import { normal } from "../../tests/models/tests.ts";

const { responses } = await readResponses(Deno.args[0] ? readFileSync(Deno.args[0]) : simulated());
const [model, pure] = [
  await fit(responses, { skills: 1, threads: 1 }),
  await fit(responses, { skills: 1, threads: 1, pure: true }),
];
for (const [name, own] of Object.entries({ "ours": model, "ours, pure": pure })) {
  const { logLikelihood, parameters, aic } = likelihoodOf(own);
  const figures = `${logLikelihood.toFixed(2)}, ${parameters} parameters, AIC ${aic.toFixed(1)}`;
  console.log(`${name.padEnd(26)} log likelihood ${figures}`);
}

// mirt's students are N(0, 1), so its slope is ours times the spread of the levels.
const { items } = analyse(model);
const { mean, spread } = familyOf(model).population(model, 0);
const parameters = items.map(({ slope, guess, slip, errors, needs: [{ estimate }] }) => [
  ...[slope! * spread, slope! * (mean - estimate), guess, 1 - slip],
  ...[errors!.slope! * spread, errors!.guess, errors!.slip],
]);
const grid = responses.studentIds.map(() => responses.itemIds.map(() => "NA"));
responses.correct.forEach((right, at) =>
  grid[responses.student[at]][responses.item[at]] = `${right}`
);

const folder = await Deno.makeTempDir();
writeFileSync(`${folder}/answers.csv`, [responses.itemIds, ...grid].join("\n"));
writeFileSync(`${folder}/ours.csv`, ["a1,d,g,u,a1_se,g_se,u_se", ...parameters].join("\n"));
const script = `${import.meta.dirname}/likelihood.R`;
execFileSync(Deno.env.get("RSCRIPT") ?? "Rscript", [
  script,
  `${folder}/answers.csv`,
  `${folder}/ours.csv`,
], { stdio: "inherit" });
await Deno.remove(folder, { recursive: true });

function simulated(): string {
  const random = new Random(1);
  const items = Array.from(
    { length: 20 },
    () => [random.uniform(0.8, 2), random.uniform(-1.5, 1.5)],
  );
  const rows = Array.from({ length: 2000 }, (_, student) => {
    const level = normal(random);
    const chances = items.map(([a, b]) => 1 / (1 + Math.exp(a * (b - level))));
    return [`s${student}`, ...chances.map((chance) => Number(random.uniform() < chance))];
  });
  return [["student", ...items.map((_, item) => `q${item + 1}`)], ...rows].join("\n");
}
