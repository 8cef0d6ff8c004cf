// Mends a test's Q-matrix: `diagnose` proposes on some students, and others confirm.
import type { Attempts, QMatrix } from "../attempts/types.ts";
import { groupStarts, sortResponses } from "../attempts/views/records.ts";
import { changedQ, itemChange } from "../maps/changes.ts";
import { Fits, lossOf, ofStudents } from "../maps/fits.ts";
import { drawSample, hasEnoughStudents } from "../maps/sample.ts";
import { inLots, lossGain, meanLoss } from "../maps/trial.ts";
import { matchQMatrix } from "../models/expert-q.ts";
import type { FitOptions } from "../models/fit-options.ts";
import { qMatrix } from "../models/items.ts";
import type { Change, LossGain, TestedChange } from "../models/map-record.ts";
import type { SkillModel, TestModel } from "../models/model.ts";
import { leftOutChances } from "../models/test/families.ts";
import { grouped } from "../statistics/grouped.ts";
import { qFindings } from "./diagnostics/q-entries.ts";
import { residualsOf } from "./diagnostics/residuals.ts";
import { SAMPLE_LIMITS, sampleStudents } from "./diagnostics/scoresheet.ts";

const MOST_ROUNDS = 3;

export async function fitMendingQ(
  attempts: Attempts,
  options: FitOptions & { q: QMatrix },
): Promise<SkillModel> {
  const responses = sortResponses(attempts);
  const given = matchQMatrix(options.q, responses.itemIds, responses).q;
  const sample = drawSample(responses, options.seed ?? 1);
  const fits = new Fits(responses, sample, options);
  const fitted = (students: Attempts, changes: readonly Change[]): Promise<TestModel> => {
    const q = changedQ(given.itemIds, given, changes);
    return fits.fit("trying changes on held-out students", students, q) as Promise<TestModel>;
  };

  const changes: TestedChange[] = [];
  let isApplied = false;
  const isTooFew = !hasEnoughStudents(sample);
  if (!isTooFew) {
    let model = await fitted(fits.proposing, []);
    const first = leftOutLosses(model, fits.confirming);
    let losses = first;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const proposed = proposals(model, given.skills);
      if (proposed.length === 0) break;
      let next = await fitted(fits.proposing, [...changes, ...proposed]);
      const tried = leftOutLosses(next, fits.confirming);
      const kept = proposed.map((change) => ({
        ...change,
        evidence: gainOn(fits.confirming, losses, tried, change.items),
      })).filter(({ evidence }) => evidence.gain > 0);
      if (kept.length === 0) break;
      changes.push(...kept);
      if (kept.length < proposed.length) next = await fitted(fits.proposing, changes);
      [model, losses] = [next, leftOutLosses(next, fits.confirming)];
    }
    isApplied = gainOn(fits.confirming, first, losses).isClear;
  }

  const mending = { skills: given.skills, needs: given.needs, changes, isApplied, isTooFew };
  if (!isApplied) return { ...await fits.last(attempts, options.q), map: { mending } };
  const [chose, judges] = [sample.students, sample.judges].map((some) =>
    ofStudents(responses, some)
  );
  const before = leftOutLosses(await fitted(chose, []), judges);
  const after = leftOutLosses(await fitted(chose, changes), judges);
  const judged = {
    ...gainOn(judges, before, after),
    logLoss: meanLoss(inLots(judges.student, after)),
  };
  const model = await fits.last(attempts, changedQ(given.itemIds, given, changes));
  return { ...model, map: { mending, judged } };
}

/** One change for each item with findings. Skills go by their positions in `names`. */
function proposals(model: TestModel, names: readonly string[]): Change[] {
  const { itemIds, skills, needs } = qMatrix(model);
  const found = qFindings(
    model,
    residualsOf(model, sampleStudents(model, SAMPLE_LIMITS)),
    new Set(),
  );
  return [...grouped(found, ({ items }) => items[0])].flatMap(([id, own]) => {
    const item = itemIds.indexOf(id);
    const named = (kind: string): number[] =>
      own.flatMap((one) => one.kind === kind ? names.indexOf(one.skills[0]) : []);
    const before = needs[item].map((skill) => names.indexOf(skills[skill]));
    const kept = before.filter((skill) => !named("unsupported-q-entry").includes(skill));
    const after = [...new Set([...kept, ...named("missing-q-entry")])];
    const isSame = after.length === before.length && kept.length === before.length;
    return after.length === 0 || isSame ? [] : itemChange(item, before, after);
  });
}

/** The loss of each of some other students' answers, given the rest of that student's. */
function leftOutLosses(model: TestModel, responses: Attempts): Float64Array {
  const first = groupStarts(responses.student, responses.studentIds.length);
  const [others, losses] = [{ ...model, responses }, new Float64Array(responses.item.length)];
  for (const who of new Set(responses.student)) {
    leftOutChances(others, who).forEach((chance, at) =>
      losses[first[who] + at] = lossOf(chance, responses.correct[first[who] + at])
    );
  }
  return losses;
}

function gainOn(
  { student, item }: Attempts,
  before: Float64Array,
  after: Float64Array,
  items?: readonly number[],
): LossGain {
  const answers = [...item.keys()].filter((at) => items?.includes(item[at]) ?? true);
  return lossGain(inLots(student, before, answers), inLots(student, after, answers));
}
