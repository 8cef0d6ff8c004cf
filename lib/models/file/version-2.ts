// In version 2 a model of learning also had the MLTM's `items` and `population`, and the MLTM's
// companions stood under `learned`.
import type { Attempts } from "../../attempts/types.ts";
import { SkillSets } from "../learning/skill-sets.ts";
import { isLearning, type Method } from "../methods.ts";

interface Version2 {
  readonly method: Method;
  readonly responses: Pick<Attempts, "itemIds" | "skillSets">;
  readonly items: { readonly firstLink: Uint32Array; readonly skill: Uint32Array };
  readonly population: object;
  readonly learned?: object;
}

/** Gives what version 3 would hold, as yet unchecked. */
export function fromVersion2(stored: unknown): unknown {
  const { learned, items, population, ...common } = stored as Version2;
  const { method, responses } = common;
  if (!isLearning({ method })) return { ...common, items, population, ...learned };
  const sets = new SkillSets(responses.skillSets);
  const usualSet = Uint32Array.from(
    responses.itemIds,
    (_, item) =>
      sets.add([...items.skill.subarray(items.firstLink[item], items.firstLink[item + 1])]),
  );
  return { ...common, responses: { ...responses, skillSets: sets.all }, usualSet, learned };
}
