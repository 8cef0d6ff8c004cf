// Each answer beside its expected value. It takes every student's posterior, so all diagnostics share it.
import { categoriesAt, passes } from "../../attempts/views/steps.ts";
import { hasDiscreteLevels } from "../../models/items.ts";
import { clampChance } from "../../models/metrics.ts";
import type { TestModel } from "../../models/model.ts";
import { drawStudent } from "../../models/test/families.ts";
import type { Posterior } from "../../models/test/posterior.ts";
import { trainingRecords } from "../../models/test/records.ts";
import { type Scoresheet, takeScoresheet } from "./scoresheet.ts";

/** Outcomes of 0 or 1, beside the chance of a 1. */
export interface Outcomes {
  readonly correct: Uint8Array;
  readonly chance: Float32Array;
}

/** Answers beside what the student's other answers lead the model to expect. Right is full marks. */
export interface Residuals extends Scoresheet, Outcomes {
  /** answers: the mean and the variance of `credit` */
  readonly expected: Float32Array;
  readonly variance: Float32Array;
  /** students: each step of marks that they reached, and its chance once reached */
  readonly steps: readonly Outcomes[];
}

const SMALLEST_VARIANCE = 1e-6;

/** `whileDrawn` is called for each student while the model's posterior holds their posterior. */
export function residualsOf(
  model: TestModel,
  students?: readonly number[],
  whileDrawn?: (student: number) => void,
): Residuals {
  const sheet = takeScoresheet(model, students);
  const { firstAnswer, source, item, credit } = sheet;
  const records = trainingRecords(model);
  const categories = sheet.byItem.map((_, item) => categoriesAt(model.steps, item));
  const correct = new Uint8Array(source.length).map((_, at) => records.correct[source[at]]);
  const [chance, expected, variance] = [0, 1, 2].map(() => new Float32Array(item.length));

  // Where a skill is all or nothing, leaving out one of a mixed set of answers makes each in turn
  // look surprising. So a student's own fit is then judged on all their answers.
  const isDiscrete = hasDiscreteLevels(model);

  function rightOrWrong(posterior: Posterior, first: number, end: number): Outcomes {
    for (let at = first; at < end; at++) {
      const weight = records.weight?.[source[at]];
      const own = clampChance(posterior.leftOutChance(item[at], credit[at], weight));
      chance[at] = expected[at] = own;
      variance[at] = Math.max(own - own * own, SMALLEST_VARIANCE);
    }
    return { correct: correct.subarray(first, end), chance: chance.subarray(first, end) };
  }

  function inSteps(posterior: Posterior, first: number, end: number): Outcomes {
    const [passed, chances]: number[][] = [[], []];
    for (let at = first; at < end; at++) {
      const reaches = posterior.leftOutStepChances(
        item[at],
        credit[at],
        records.weight?.[source[at]],
      )
        .map(clampChance);
      const forStudent = isDiscrete ? posterior.stepChances(item[at]).map(clampChance) : reaches;
      let [mean, square] = [0, 0];
      categories[item[at]].forEach(({ threshold, earned }, step, ownCategories) => {
        const ending = reaches[step] - (reaches[step + 1] ?? 0);
        mean += ending * earned;
        square += ending * earned * earned;
        if (step > 0 && !passes(credit[at], ownCategories[step - 1].threshold)) return;
        passed.push(Number(passes(credit[at], threshold)));
        chances.push(forStudent[step] / (forStudent[step - 1] ?? 1));
      });
      chance[at] = reaches.at(-1)!;
      expected[at] = mean;
      variance[at] = Math.max(square - mean * mean, SMALLEST_VARIANCE);
    }
    return { correct: Uint8Array.from(passed), chance: Float32Array.from(chances) };
  }

  const fill = model.steps || isDiscrete ? inSteps : rightOrWrong;
  const steps = sheet.students.map((student, who) => {
    const own = fill(drawStudent(model, student), firstAnswer[who], firstAnswer[who + 1]);
    whileDrawn?.(student);
    return own;
  });
  return { ...sheet, correct, chance, expected, variance, steps };
}
