// In version 2 a model of learning also had the MLTM's `items` and `population`, and the MLTM's
// companions stood under `learned`.
import type { Attempts } from "../../attempts/types.ts";
import { OUTDATED } from "../cautions.ts";
import { sequencesOf } from "../learning/sequences.ts";
import { SkillSets } from "../learning/skill-sets.ts";
import { fingerprint } from "../learning/students.ts";
import { upgradedParameters } from "../learning/tracing/earlier.ts";
import { isLearning, type Method } from "../methods.ts";
import type { TrainingSummary } from "../model.ts";
import { unpackAnswers } from "./packed-answers.ts";

interface Version2 {
  readonly method: Method;
  readonly responses: Attempts & { readonly count: number; readonly packed: Uint8Array };
  readonly training: TrainingSummary;
  readonly items: { readonly firstLink: Uint32Array; readonly skill: Uint32Array };
  readonly population: object;
  readonly learned?: object;
}

/** Gives what version 3 would hold, as yet unchecked. */
export function fromVersion2(stored: unknown): unknown {
  const { learned, items, population, ...common } = stored as Version2;
  const { method, responses, training } = common;
  if (!isLearning({ method })) return { ...common, items, population, ...learned };
  const sets = new SkillSets(responses.skillSets);
  const usualSet = Uint32Array.from(
    responses.itemIds,
    (_, item) =>
      sets.add([...items.skill.subarray(items.firstLink[item], items.firstLink[item + 1])]),
  );
  const model = { ...common, responses: { ...responses, skillSets: sets.all }, usualSet, learned };
  if (method !== "tracing") return model;
  const { packed, studentIds, itemIds, count } = responses;
  const answers = unpackAnswers(packed, studentIds.length, itemIds.length, count);
  const log = sequencesOf({ ...model, responses: { ...model.responses, ...answers } } as never);
  return {
    ...model,
    learned: upgradedParameters(learned as never, log, fingerprint(learned!)),
    training: { ...training, outdated: true, warnings: [OUTDATED, ...training.warnings] },
  };
}
