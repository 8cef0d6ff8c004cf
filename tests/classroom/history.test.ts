import assert from "node:assert/strict";
import { commonMistakes } from "../../lib/classroom/common-mistakes.ts";
import { learningCurve } from "../../lib/classroom/curves.ts";
import { ACTIVE_MS, needOf } from "../../lib/classroom/help.ts";
import { History } from "../../lib/classroom/history.ts";
import { weightsOf } from "../../lib/classroom/weights.ts";
import { attemptAt, COURSE, itemOf } from "./simulation.ts";

const DISEASE = itemOf("rare-disease");
const [BAYES] = COURSE.needs[DISEASE];

/** Variants apart by spaces. `+` is right, `-` wrong, `h` a hint and `s` the solution. */
function historyOf(script, item = DISEASE) {
  const history = new History(COURSE);
  for (const variant of script.split(" ")) {
    const seen = { number: 0, hints: 0, afterSolution: false };
    for (const step of variant) {
      if (step === "h") seen.hints++;
      else if (step === "s") {
        if (seen.number === 0) {
          history.add(attemptAt(item, false, { number: ++seen.number, answer: null }));
        }
        seen.afterSolution = true;
      } else {
        seen.number++;
        const mistake = step === "-" ? "ignored-prior" : null;
        history.add(attemptAt(item, step === "+", { ...seen, mistake }));
      }
    }
  }
  return history;
}

Deno.test("attempts lead to the four states", () => {
  const cases = {
    "": null,
    "-": "unsolved",
    "--s+": "unsolved",
    "s+": "unsolved",
    "-+": "struggled",
    "h+": "struggled",
    "+ - -": "struggled",
    "+": "solved",
    "-+ +": "solved",
    "+ + h+": "solved",
    "+ + + -": "solved",
    "+ + +": "proficient",
    "- - + + +": "proficient",
  };
  for (const [script, state] of Object.entries(cases)) {
    assert.equal(historyOf(script).state(DISEASE), state, script);
  }
});

Deno.test("only a first, unaided answer is a right response", () => {
  const history = historyOf("+ -+ h+ s+ --+");
  assert.deepEqual(history.responses.map(({ right }) => right), [true, false, false, false, false]);
  assert.equal(history.attempts, 9);
});

Deno.test("an exercise that the course has lost is passed over", () => {
  const history = new History(COURSE);
  history.add({ ...attemptAt(0, true), exercise: "withdrawn" });
  assert.deepEqual(history, new History(COURSE));
});

Deno.test("a weight decays with later responses, most with those on its own skill", () => {
  const firstWeight = (later) =>
    weightsOf(
      [DISEASE, ...new Array(8).fill(itemOf(later))].map((item) => COURSE.exercises[item].skills),
    )[0];
  assert.ok(Math.abs(firstWeight("place-joint-point") - 0.5 ** (1 + 8 / 150)) < 1e-12);
  assert.ok(Math.abs(firstWeight("f1-score") - 0.5 ** (8 / 150)) < 1e-12);
});

Deno.test("a learner needs help while stuck, and not once they succeed or leave", () => {
  assert.deepEqual(needOf(historyOf("+ ---"), 0), {
    urgency: 3,
    reason: "3 misses in a row, on “A positive test”",
    habit: "Left out the prior",
  });
  assert.match(needOf(historyOf(`+ ${"-".repeat(20)}`), 0).reason, /^20 misses/);
  assert.match(needOf(historyOf("-+ + h+ -+ h+"), 0).reason, /4 of the last 5/);
  for (const script of ["", "--", "---+", "-+ -+ -+ -+ +"]) {
    assert.equal(needOf(historyOf(script), 0), null, script);
  }
  assert.equal(needOf(historyOf("---"), ACTIVE_MS + 1), null);
});

Deno.test("a curve needs three learners, and ends when half have dropped out", () => {
  const curve = (...scripts) => learningCurve(scripts.map((script) => historyOf(script)), BAYES);
  assert.deepEqual(curve("+ +", "- +"), []);
  const points = curve("- + +", "- - +", "- + -", "+ +", "+", "+", "+", "+");
  assert.deepEqual(points.map(({ share }) => share), [5 / 8, 3 / 4]);
  // SciPy: binomtest(5, 8).proportion_ci(0.9, "wilson")
  assert.ok(Math.abs(points[0].low - 0.34799) < 1e-4 && Math.abs(points[0].high - 0.83883) < 1e-4);
});

Deno.test("mistakes are ranked by how many learners make them", () => {
  const other = (mistake, times) => {
    const history = new History(COURSE);
    for (let number = 1; number <= times; number++) {
      history.add(attemptAt(0, false, { number, mistake }));
    }
    return history;
  };
  const histories = [
    historyOf("-"),
    historyOf("--"),
    historyOf("-----", 0),
    other("line-too-low", 9),
    other("other", 9),
  ];
  assert.deepEqual(commonMistakes(histories), [
    {
      label: "Left out the prior",
      learners: 3,
      times: 8,
      exercise: "A positive test",
      exercises: 2,
    },
    { label: "Line too low", learners: 1, times: 9, exercise: "Find a slope", exercises: 1 },
  ]);
});
