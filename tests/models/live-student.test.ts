import assert from "node:assert/strict";
import { simulateLearners } from "../../lib/experiments/learners/log.ts";
import { fit } from "../../lib/mod.ts";
import {
  asLearning,
  newStudent,
  questionOf,
  restoreStudent,
  saveStudent,
  studentOf,
} from "../../lib/models/learning/students.ts";
import { replay, sequencesOf } from "../../lib/models/learning/sequences.ts";
import { priorModel } from "../../lib/models/learning/tracing/prior.ts";
import { Random } from "../../lib/statistics/random.ts";

const DAY = 86_400;
const { attempts } = simulateLearners({ students: 60, skills: 4 });
const model = await fit(attempts, { method: "tracing", threads: 1 });
const prior = priorModel({
  itemIds: attempts.itemIds,
  skills: attempts.skillIds,
  needs: attempts.skillSets,
});

/** Random questions, new ones among them, in runs of right and of wrong answers. */
function* practice(count, seed) {
  const random = new Random(seed);
  let [time, chance] = [1e9, 0.5];
  for (let at = 0; at < count; at++) {
    if (random.below(50) === 0) chance = [0, 0.5, 1][random.below(3)];
    time += [0, 30, 30, 30 * DAY][random.below(4)];
    const skills = random.shuffle([0, 1, 2, 3, 4]).slice(0, 1 + random.below(3));
    yield [{ item: random.below(70), skills }, Number(random.uniform() < chance), time];
  }
}

Deno.test("a right answer never lowers the level or the chance in a skill that it needs", () => {
  for (const student of [newStudent(model), newStudent(prior)]) {
    for (const [question, correct, time] of practice(5000, 1)) {
      const read = () =>
        question.skills.flatMap((
          skill,
        ) => [student.level(skill, time), student.skillChance(skill, time)]);
      const before = read();
      student.answer(question, correct, time);
      read().forEach(({ low, estimate, high }, at) => {
        assert.ok(low <= estimate && estimate <= high);
        assert.ok(!correct || estimate >= before[at].estimate);
      });
    }
  }
});

Deno.test("practice raises a skill, and time takes some of that back and widens its interval", () => {
  for (const student of [newStudent(model), newStudent(prior)]) {
    const start = student.skillChance(1);
    for (let at = 0; at < 10; at++) student.answer(questionOf(model, 15 + at), 1, 60 * at);
    const [now, week, decade] = [0, 7, 3650].map((days) =>
      student.skillChance(1, 540 + days * DAY)
    );
    assert.ok(now.estimate > start.estimate + 0.2);
    assert.ok(
      now.estimate > week.estimate && week.estimate > decade.estimate &&
        decade.estimate > start.estimate,
    );
    assert.ok(week.high - week.low > now.high - now.low);
    assert.deepEqual(student.skillChance(1, 0), now, "time does not run backwards");
  }
});

Deno.test("a restored student and a copy go on exactly as the first, and leave them alone", () => {
  const student = studentOf(model, 0);
  for (const step of practice(300, 2)) student.answer(...step);
  const saved = JSON.parse(JSON.stringify(saveStudent(model, student)));
  const futures = [restoreStudent(model, saved), student.copy(), student].map((one) =>
    Array.from(practice(100, 3), ([question, correct, time]) => [
      one.level(question.skills[0]),
      one.answer(question, correct, time + 1e9),
    ])
  );
  assert.deepEqual(futures[0], futures[2]);
  assert.deepEqual(futures[1], futures[2]);

  for (const step of practice(10_000, 4)) student.answer(...step);
  assert.ok(
    student.save().length < saved.numbers.length + 50,
    "the state does not grow with answers",
  );
});

Deno.test("a student who is replayed quickly equals one who is watched at every answer", () => {
  for (const who of attempts.studentIds.keys()) {
    const watched = replay(newStudent(model), sequencesOf(model), who, () => {});
    assert.deepEqual(studentOf(model, who).save(), watched.save());
  }
});

Deno.test("a state that is damaged, newer or another model's is refused", async () => {
  const saved = saveStudent(model, studentOf(model, 0));
  assert.throws(
    () => restoreStudent(model, { ...saved, numbers: saved.numbers.slice(1) }),
    /damaged/,
  );
  assert.throws(() => restoreStudent(model, null), /not a student's saved state/);
  assert.throws(() => restoreStudent(model, { ...saved, version: 3 }), /newer/);
  assert.throws(() => restoreStudent(prior, saved), /another model/);
  const test = await fit(simulateLearners({ students: 5, answers: 10 }).attempts, { skills: 1 });
  assert.throws(() => asLearning(test), /tracing method/);
});
