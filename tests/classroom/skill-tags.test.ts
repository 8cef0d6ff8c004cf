import assert from "node:assert/strict";
import { Curriculum } from "../../lib/classroom/curriculum.ts";
import { History } from "../../lib/classroom/history.ts";
import { proposedSkills, taggedClass } from "../../lib/classroom/skill-tags.ts";
import { simulateMapLog } from "../../lib/experiments/learners/map-log.ts";

/** A class whose questions have these tags and texts. */
function curriculumOf(tags, texts) {
  const exercises = tags.map((skill, at) => ({
    ...{ id: `q${at}`, title: "", skills: [skill], version: 1 },
    fixed: { wording: () => texts?.[at] ?? "" },
  }));
  return new Curriculum([{ skills: [...new Set(tags)], sections: [{ exercises }] }]);
}
const messages = async (histories) =>
  [...proposedSkills(await taggedClass(histories))].map(([item, { message }]) =>
    `${item} ${message}`
  );

Deno.test("wording proposes a skill for an untagged question, and doubts a wrong tag", async () => {
  const topics = {
    Angles: "angle in the triangle, in degrees",
    Ratio: "ratio of the two shares, simplified",
  };
  const truth = Array.from({ length: 16 }, (_, at) => at % 2 ? "Ratio" : "Angles");
  const texts = truth.map((skill, at) => `What is the ${topics[skill]}? (${at})`);
  assert.deepEqual(await messages([new History(curriculumOf(truth, texts))]), []);
  assert.deepEqual(
    await messages([new History(curriculumOf(truth.with(0, "General").with(1, "Angles"), texts))]),
    [
      '0 It reads like the questions on "Angles", and it names no skill. Check its skills.',
      '1 It reads like the questions on "Ratio", and it is tagged "Angles". Check its skills.',
    ],
  );
});

Deno.test("a large class's answers find a mis-tagged question", async () => {
  const { attempts, truth } = simulateMapLog({
    students: 400,
    answers: 80,
    skills: 2,
    correlation: 0,
  });
  const tags = truth.needs.map(([skill], at) => truth.skills[at === 0 ? 1 - skill : skill]);
  const curriculum = curriculumOf(tags);
  const histories = attempts.studentIds.map(() => new History(curriculum));
  attempts.item.forEach((item, at) =>
    histories[attempts.student[at]].evidence.push({ item, right: attempts.correct[at] === 1, at })
  );
  const proposed = [...proposedSkills(await taggedClass(histories))].map((
    [item, { skills }],
  ) => [item, ...skills]);
  assert.deepEqual(proposed, [[0, truth.skills[truth.needs[0][0]]]]);
});
