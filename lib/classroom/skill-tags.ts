// Skills for a class's untagged and mis-tagged questions, from their wording and from the answers.
import type { Attempts, QMatrix } from "../attempts/types.ts";
import { GENERAL_SKILL } from "../banks/question.ts";
import { confirmedMoves } from "../maps/check.ts";
import { wordsOf } from "../maps/name.ts";
import { drawSample, hasEnoughStudents } from "../maps/sample.ts";
import { Search } from "../maps/search.ts";
import { changesByWording } from "../maps/wording.ts";
import type { Change } from "../models/map-record.ts";
import { type Notice, notice } from "../notices/notice.ts";
import { listed } from "../text/wording.ts";
import type { History } from "./history.ts";
import { mapInSlices } from "./slices.ts";

const MOST_ANSWERS = 50_000;

/** Plain data, since a large class is searched in a job. */
export interface TaggedClass extends QMatrix {
  /** By item. Undefined for one that is no teacher's, and so cannot be tagged anew. */
  readonly wordings: readonly (string | undefined)[];
  readonly titles: readonly string[];
  readonly responses: Attempts;
}

export async function taggedClass(histories: readonly History[]): Promise<TaggedClass> {
  const { exercises, itemIds, skills, needs } = histories[0].curriculum;
  const wordings = await mapInSlices(exercises, ({ fixed, version }) => fixed?.wording(version));
  const each = Math.ceil(MOST_ANSWERS / histories.length);
  const [student, item, correct]: number[][] = [[], [], []];
  await mapInSlices(histories.entries(), ([who, { evidence }]) => {
    for (const response of evidence.slice(-each)) {
      student.push(who);
      item.push(response.item);
      correct.push(Number(response.right));
    }
  });
  const responses: Attempts = {
    studentIds: histories.map((_, who) => `${who}`),
    itemIds,
    student: new Uint32Array(student),
    item: new Uint32Array(item),
    correct: new Uint8Array(correct),
  };
  return {
    itemIds,
    skills,
    needs,
    wordings,
    titles: exercises.map(({ title }) => title),
    responses,
  };
}

/** By item. The answers speak before the wording. */
export function proposedSkills(group: TaggedClass): Map<number, Notice> {
  const changes = [...byWording(group), ...byAnswers(group)];
  const open = changes.filter(({ items }) => group.wordings[items[0]] !== undefined);
  return new Map(open.map((change) => [change.items[0], noticeOf(change, group)]));
}

function byWording({ wordings, titles, itemIds, skills, needs }: TaggedClass): Change[] {
  const texts = itemIds.map((id, item) => [id, wordings[item] ?? titles[item]]);
  const tagged = needs.map((own) => own.filter((skill) => skills[skill] !== GENERAL_SKILL));
  return changesByWording(
    { skills: skills.length, needs: tagged },
    wordsOf(itemIds, Object.fromEntries(texts)),
  );
}

function byAnswers({ skills, needs, responses }: TaggedClass): Change[] {
  const sample = drawSample(responses, 1, skills.length);
  return skills.length > 1 && hasEnoughStudents(sample)
    ? confirmedMoves(new Search(responses, sample), { skills: skills.length, needs })
    : [];
}

function noticeOf(
  { basis, from, to, items: [item] }: Change,
  { skills, needs }: QMatrix,
): Notice {
  const [left, joined] = [from, to].map((some) => listed(some.map((skill) => skills[skill])));
  const isUntagged = needs[item].every((skill) => skills[skill] === GENERAL_SKILL);
  const sign = basis === "wording"
    ? `It reads like the questions on ${joined}`
    : to.length > 0
    ? `Its answers follow learners' strength in ${joined}`
    : `Its answers do not follow learners' strength in ${left}`;
  const tags = isUntagged
    ? "it names no skill"
    : `it is tagged ${listed(needs[item].map((k) => skills[k]))}`;
  const about = { skills: to.map((skill) => skills[skill]), certainty: "possible" } as const;
  return notice("item-to-move", "info", `${sign}, and ${tags}. Check its skills.`, about);
}
