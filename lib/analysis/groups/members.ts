import type { Attempts } from "../../attempts/types.ts";
import { say, setting, type Text } from "../../text/message.ts";

/** With fewer students, or answers to an item, a group is not compared at all. */
export const FEWEST_IN_GROUP = 30;

export function hasGroups({ group, groupIds = [] }: Attempts): boolean {
  return group !== undefined && groupIds.length > 1;
}

/** For each group, those of `students` who are in it. The first is the reference. */
export function groupMembers(
  { group, groupIds }: Attempts,
  students: Iterable<number>,
): number[][] {
  const members = groupIds!.map((): number[] => []);
  for (const student of students) members[group![student]]?.push(student);
  return members;
}

export function whyNoGroups({ responses }: { responses: Attempts }): Text | undefined {
  if (hasGroups(responses)) return undefined;
  return responses.group
    ? "All of the model's students are in one group."
    : say`The model has no groups. Train it with ${setting("groupColumn")}.`;
}
