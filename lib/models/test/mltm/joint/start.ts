import type { QMatrix, Responses } from "../../../../attempts/types.ts";
import { passRates } from "../../../../attempts/views/pass-rates.ts";
import { mean } from "../../../../statistics/moments.ts";
import type { Random } from "../../../../statistics/random.ts";
import { exp, log, logit } from "../../../../wasm/exact-math.ts";
import { weightCeiling, type Weights } from "../../../../wasm/joint.ts";
import type { FitOptions } from "../../../fit-options.ts";

/** The typical difficulty at the start: clear of the gates, yet near enough for some to close. */
const STARTING_DIFFICULTY = 3;

/** The paper's start, for data whose bounds are known. */
export function uniformStart(
  { studentIds, itemIds }: Responses,
  skills: number,
  ranges: NonNullable<FitOptions["start"]>,
  random: Random,
  q?: QMatrix,
): Weights {
  return {
    students: table(studentIds.length, skills, () => random.uniform(...ranges.students)),
    items: table(itemIds.length, skills, (item, skill) => {
      const weight = random.uniform(...ranges.items);
      return !q ? weight : q.needs[item].includes(skill) ? Math.max(1, weight) : 0;
    }),
  };
}

/** A narrow start that already gives each item its pass rate, whatever the number of skills. */
export function startFromPassRates(
  responses: Responses,
  skip: Uint8Array,
  skills: number,
  random: Random,
  q?: QMatrix,
): Weights {
  const margins = passRates(responses, "item", skip).map((rate, item) =>
    logit(exp(log(rate) / (q?.needs[item].length ?? skills)))
  );
  const centre = STARTING_DIFFICULTY + Math.max(0, mean(margins));
  const ceiling = weightCeiling();
  const jitter = (value: number): number =>
    Math.min(Math.max(value + random.uniform(-0.5, 0.5), 1), ceiling);
  return {
    students: table(responses.studentIds.length, skills, () => jitter(centre)),
    items: table(
      margins.length,
      skills,
      (item, skill) => !q || q.needs[item].includes(skill) ? jitter(centre - margins[item]) : 0,
    ),
  };
}

function table(
  rows: number,
  skills: number,
  value: (row: number, skill: number) => number,
): Float32Array {
  return new Float32Array(rows * skills).map((_, at) =>
    value(Math.floor(at / skills), at % skills)
  );
}
