// A log in the terms of an earlier model, which a refit starts from.
import type { Attempts, QMatrix } from "../../attempts/types.ts";
import { positionsIn } from "../../attempts/views/records.ts";
import { InputError } from "../../text/errors.ts";
import { listed } from "../../text/wording.ts";
import type { LearningModel } from "../model.ts";
import { answersOf, inOrder, sequencesFor } from "./sequences.ts";
import { OTHER, ownSkills, SkillSets, usualSets } from "./skill-sets.ts";
import { questionOf } from "./students.ts";
import type { Earlier, Sequences } from "./types.ts";

interface AnchoredLog {
  readonly responses: Attempts;
  readonly log: Sequences;
  /** The earlier model's names, which may have been changed, and then the new skills'. */
  readonly skills: readonly string[];
  readonly earlier: Earlier<object>;
}

/** The earlier skills keep their numbers, and the earlier items that nobody answered now come last. */
export function anchoredLog(attempts: Attempts, anchor: LearningModel, q?: QMatrix): AnchoredLog {
  const sorted = inOrder(attempts);
  const { usualSet: _, ...given } = q ? ownSkills(sorted, q) : { usualSet: undefined };
  const ordered = { ...sorted, ...given };
  const expertQ = anchor.training.expertQ && !q;
  const mapped = sequencesFor({ ...anchor, training: { ...anchor.training, expertQ } }, ordered);

  const known = anchor.skills.length;
  const added = new Map<string, number>();
  const numberOf = (skill: number): number => {
    if (skill < known) return skill;
    const name = ordered.skillIds?.[skill - known] ?? OTHER;
    const own = anchor.responses.skillIds!.indexOf(name);
    if (own < 0 && !added.has(name)) added.set(name, known + added.size);
    return own >= 0 ? own : added.get(name)!;
  };
  const sets = new SkillSets();
  const numbers: number[] = [];
  const skillSet = mapped.skillSet.map((set) =>
    numbers[set] ??= sets.add(mapped.skillSets[set].map(numberOf))
  );

  const former = anchor.responses;
  const inNew = positionsIn(ordered.itemIds, former.itemIds);
  const unanswered = [...former.itemIds.keys()].filter((item) => inNew[item] < 0);
  if (unanswered.length === former.itemIds.length && sets.all.every(([first]) => first >= known)) {
    throw new InputError(
      `The earlier model has none of these items or skills, so there is nothing to start from. ` +
        `It has the skills ${listed(anchor.skills)}.`,
    );
  }
  const itemIds = [...ordered.itemIds, ...unanswered.map((item) => former.itemIds[item])];
  const itemOf = positionsIn(former.itemIds, itemIds);
  const usualSet = usualSets(
    { itemIds, item: ordered.item, skillSet },
    sets.all.map((_, set) => set),
    (item) => sets.add(itemOf[item] >= 0 ? questionOf(anchor, itemOf[item]).skills : [0]),
  );
  const { fullMarks, options } = ordered;
  const responses = {
    ...ordered,
    ...{ itemIds, skillSet, skillSets: sets.all, skillIds: [...former.skillIds!, ...added.keys()] },
    ...fullMarks && {
      fullMarks: Float32Array.from([
        ...fullMarks,
        ...unanswered.map((item) => former.fullMarks?.[item] ?? 1),
      ]),
    },
    ...options && { options: [...options, ...unanswered.map(() => ({ names: [], key: [] }))] },
  };
  const sizes = { items: itemIds.length, skills: known + added.size };
  return {
    responses,
    log: { ...answersOf(responses), ...sizes, skillSet, skillSets: sets.all, usualSet },
    skills: [...anchor.skills, ...added.keys()],
    earlier: { learned: anchor.learned, itemOf },
  };
}
