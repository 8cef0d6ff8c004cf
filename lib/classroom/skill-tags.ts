// Skills for a class's untagged and mis-tagged questions, from their wording and from the answers.
import type { Attempts } from "../attempts/types.ts";
import { GENERAL_SKILL } from "../banks/question.ts";
import { confirmedMoves } from "../maps/check.ts";
import { wordsOf } from "../maps/name.ts";
import { drawSample, hasEnoughStudents } from "../maps/sample.ts";
import { Search } from "../maps/search.ts";
import { changesByWording } from "../maps/wording.ts";
import type { Change } from "../models/map-record.ts";
import { memoised } from "../models/memoised.ts";
import { type Notice, notice } from "../notices/notice.ts";
import { sum } from "../statistics/moments.ts";
import { listed } from "../text/wording.ts";
import type { Curriculum } from "./curriculum.ts";
import type { History } from "./history.ts";

/** A dashboard asks every few seconds, so the answers are searched again only when this many times as many. */
const GROWTH = 1.25;
/** It runs while a page waits. */
const MOST_ANSWERS = 50_000;

const searched = new WeakMap<Curriculum, { answers: number; changes: Change[] }>();

/** By item. The answers speak before the wording. */
export function proposedSkills(histories: readonly History[]): Map<number, Notice> {
  const curriculum = histories[0]?.curriculum;
  if (!curriculum?.exercises.some(({ fixed }) => fixed)) return new Map();
  const changes = [...byWording(curriculum), ...byAnswers(curriculum, histories)];
  // Only a teacher's own questions can be tagged anew.
  const open = changes.filter(({ items }) => curriculum.exercises[items[0]].fixed);
  return new Map(open.map((change) => [change.items[0], noticeOf(change, curriculum)]));
}

const byWording = /* @__PURE__ */ memoised(({ exercises, itemIds, skills, needs }: Curriculum) => {
  const texts = exercises.map((
    { id, title, version, fixed },
  ) => [id, fixed?.wording(version) ?? title]);
  const tagged = needs.map((own) => own.filter((skill) => skills[skill] !== GENERAL_SKILL));
  return changesByWording(
    { skills: skills.length, needs: tagged },
    wordsOf(itemIds, Object.fromEntries(texts)),
  );
});

function byAnswers(curriculum: Curriculum, histories: readonly History[]): Change[] {
  const answers = sum(histories.map(({ evidence }) => evidence.length));
  const last = searched.get(curriculum);
  if (last && answers >= last.answers && answers <= GROWTH * last.answers) return last.changes;
  const { skills, needs, itemIds } = curriculum;
  const each = Math.ceil(MOST_ANSWERS / histories.length);
  const rows = histories.flatMap(({ evidence }, who) =>
    evidence.slice(-each).map((one) => ({ ...one, who }))
  );
  const responses: Attempts = {
    studentIds: histories.map((_, who) => `${who}`),
    itemIds,
    student: Uint32Array.from(rows, ({ who }) => who),
    item: Uint32Array.from(rows, ({ item }) => item),
    correct: Uint8Array.from(rows, ({ right }) => Number(right)),
  };
  const sample = drawSample(responses, 1, skills.length);
  const changes = skills.length > 1 && hasEnoughStudents(sample)
    ? confirmedMoves(new Search(responses, sample), { skills: skills.length, needs })
    : [];
  searched.set(curriculum, { answers, changes });
  return changes;
}

function noticeOf(
  { basis, from, to, items: [item] }: Change,
  { skills, needs }: Curriculum,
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
