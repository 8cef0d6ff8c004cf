import assert from "node:assert/strict";
import { exercisesIn } from "../../lib/banks/bank.ts";
import { checkQuestion } from "../../lib/banks/check.ts";
import { questionExercise } from "../../lib/banks/question-bank.ts";
import { knownAnswer } from "../../lib/banks/question.ts";
import { TEMPLATE } from "../../lib/banks/template.ts";
import { COURSE_BANK } from "../../lib/course/bank.ts";
import { problemIn, questionsIn } from "./support.ts";

Deno.test("answers are graded as a teacher would", async () => {
  const cases = {
    "Q {#0.3:0.1}": {
      correct: ["0.4", "0,2", " 3e-1"],
      wrong: ["0.41", "-0.3"],
      unreadable: ["", "a", "0.1*3", "30%"],
    },
    "Q {#1250}": {
      correct: ["1 250", "1.25 x 10^3", "１２５０"],
      wrong: ["1250.001"],
      unreadable: ["1,250"],
    },
    "Q {#1.25}": { correct: ["1,25"], unreadable: ["1,250"] },
    "Q {=Paris =3}": { correct: ["Paris.", "ｐａｒｉｓ"], wrong: ["3."] },
    "Q {#0.000000000001}": { correct: ["1e-12"], wrong: ["0"] },
    "Q {=Newton's law =CO =%0%Co}": {
      correct: ["newton’s  LAW", "CO"],
      wrong: ["Newton", "Co"],
      unreadable: [" "],
    },
    "Q {=*gravit*pull =2\\\\*3}": { correct: ["A gravity pull", "2*3"], wrong: ["gravity", "223"] },
    "Q {=a ~b}": { correct: ["a"], wrong: ["b"], unreadable: ["c", "0"] },
  };
  for (const [gift, outcomes] of Object.entries(cases)) {
    const problem = await problemIn(gift);
    for (const [outcome, answers] of Object.entries(outcomes)) {
      for (const answer of answers) {
        assert.equal(problem.grade({ answer }).outcome, outcome, `${gift}: ${answer}`);
      }
    }
  }
});

Deno.test("a prompt holds no key, and the key is as often in one place as in another", async () => {
  const gift = (key) =>
    `// Hint: secret\nQ {${
      ["a", "b", "c"].map((o) => `${o === key ? "=" : "~"}${o}#secret`).join(" ")
    } ####secret}`;
  const prompt = (await problemIn(gift("a"))).prompt();
  assert.deepEqual((await problemIn(gift("c"))).prompt(), prompt);
  assert.doesNotMatch(JSON.stringify(prompt), /secret/);
  const places = [0, 0, 0];
  for (let seed = 0; seed < 150; seed++) {
    const [{ options }] = (await problemIn(gift("a"), seed)).prompt().fields;
    places[options.findIndex(({ value }) => value === "a")]++;
  }
  assert.ok(Math.min(...places) > 30, String(places));
});

Deno.test("a percentage needs its sign, and its tolerance is in points", async () => {
  const questions = await questionsIn("question,answer,tolerance\nQ,12%,2", "a.csv");
  const problem = questionExercise("q1", questions).draw(1, 1);
  assert.deepEqual(
    ["14%", "15 %", "12", "0.12"].map((answer) => problem.grade({ answer }).outcome),
    ["correct", "wrong", "unreadable", "unreadable"],
  );
  assert.match(problem.solution().steps[0], /12% ± 2%/);
});

Deno.test("a title that holds the answer is kept from learners", async () => {
  const questions = await questionsIn("::About Paris::Capital of France? {=Paris ~Rome}", "a.gift");
  const exercise = questionExercise("q1", questions);
  assert.deepEqual(
    [exercise.title, exercise.draw(1, 1).prompt().title],
    ["Capital of France?", "Single choice"],
  );
});

function assertMarks(question, outcomes) {
  const problem = questionExercise("q1", [checkQuestion({ ...TEMPLATE[3], ...question })]).draw(
    1,
    1,
  );
  for (const [outcome, answers] of Object.entries(outcomes)) {
    for (const answer of answers) {
      assert.equal(
        problem.grade({ answer }).outcome,
        outcome,
        `${JSON.stringify(question)}: ${answer}`,
      );
    }
  }
  assert.equal(problem.grade(problem.solution().answer).outcome, "correct");
}

Deno.test("spacing and typography do not decide a short answer, but words and powers do", () => {
  const cases = [
    ["2x + 6", ["2x+6", "2 x + 6", "2*x+6", "2X +6"], ["2x-6", "2x+66"]],
    ["(2, 3)", ["(2,3)", "( 2 , 3 )"], ["(23)", "(3, 2)"]],
    ["H₂O", ["H2O", "H_2O"], ["HO", "H2O2"]],
    ["H2O", ["H₂O"], []],
    ["$25^\\circ$C", ["25°C", "25 ºC"], ["25C", "25°F"]],
    ["12 cm²", ["12cm2", "12 cm^2"], ["12 cm", "12 cm3"]],
    ["1½", ["1 1/2", "1 ½", "1 ¹⁄₂"], ["11/2", "1/2"]],
    ["1 1/2", ["1½"], ["11/2"]],
    ["x - 3", ["x−3", "x–3", "x‐3", "x — 3", "x﹣3"], ["x+3"]],
    ["7.4*10^(-7)", ["7.4 × 10⁻⁷", "7.4x10^-7", "7.4·10^{−7}"], ["7.45*10^(-7)", "7.4*10^7"]],
    ["10³", ["10^3"], ["103"]],
    ["$x^{2} \\le \\frac{1}{2}$", ["x² ≤ ½", "x^2<=1/2"], ["x2<=1/2"]],
    ["2^(x+1)", ["2^(x + 1)"], ["2^x+1"]],
    ["5 cm", ["5cm"], ["5 c m"]],
    ["a part", ["A  part"], ["apart"]],
    ["no table", [], ["notable"]],
    ["1 2", [], ["12"]],
    ["ls -l", [], ["ls-l"]],
    ["* cat", ["black cat"], ["bobcat"]],
  ];
  for (const [key, correct, wrong] of cases) {
    assertMarks({ answers: [knownAnswer(key, true)] }, { correct, wrong });
  }
  assertMarks({ answers: [knownAnswer("Co₂", true)], requireForm: true }, {
    correct: ["Co2"],
    wrong: ["CO2"],
  });
});

Deno.test("a number is read however it is typed, but copying the question does not pass", () => {
  const cases = [
    ["Q", "7.4e-7", ["7.4*10^(-7)", "7.4 × 10⁻⁷", "7,4·10^−7", "0.00000074"], ["7.4*10^7"]],
    ["Q", "1½", ["1 1/2", "3/2", "1.5"], ["11/2"]],
    ["Q", "-1 1/2", ["−1½", "‐1.5"], ["-0.5"]],
    ["Q", "10³", ["1000", "10^3"], ["103"]],
    ["Simplify 6/8.", "3/4", ["3/4", "¾"], ["6/8", "6 / 8"]],
    ["Simplify $\\frac{6}{8}$", "$\\frac{3}{4}$", ["3/4"], ["6/8"]],
    ["Simplify −6/8", "-3/4", ["-3/4"], ["-6/8", "3/4"]],
    ["Write 0.75 as a fraction", "3/4", ["3/4"], ["0.75", ".75", "0,750"]],
    ["Write 3/2 as a mixed number", "1 1/2", ["1½"], ["3/2"]],
    ["Write 4,500 in standard form", "4.5×10³", ["4.5e3"], ["4500"]],
    ["Write $4.5 \\times 10^{3}$ in full", "4500", ["4500"], ["4.5e3"]],
    ["Which is larger, 3/4 or 2/3?", "3/4", ["3/4", "0.75"], ["2/3"]],
    ["A mass of 2.0 kg gains 1 m/s². The force?", "2", ["2", "2.0"], []],
  ];
  for (const [text, key, correct, wrong] of cases) {
    assertMarks({ kind: "number", text, answers: [knownAnswer(key, true)] }, { correct, wrong });
  }
  const near = (text, key, tolerance) => ({
    kind: "number",
    text,
    answers: [knownAnswer(key, true, "", tolerance)],
  });
  assertMarks(near("Round 3.14159", "3.14", 0.01), { correct: ["3.14"], wrong: ["3.14159"] });
  assertMarks(near("A 10 kg mass falls. How fast?", "9.8", 0.5), { correct: ["10"] });
});

Deno.test("a teacher can require the key's form", () => {
  const cases = [
    ["3/4", ["3/4", "¾"], ["9/12", "0.75"]],
    ["2.50", ["2,50"], ["2.5", "2.500"]],
    ["1 1/2", ["1½"], ["3/2", "1.5"]],
    ["4.5e3", ["4.5 × 10³"], ["45e2", "4500"]],
  ];
  for (const [key, correct, wrong] of cases) {
    assertMarks({ kind: "number", requireForm: true, answers: [knownAnswer(key, true)] }, {
      correct,
      wrong,
    });
  }
});

Deno.test("several answers are right only if all of them, and no others, are ticked", async () => {
  const problem = await problemIn("Even? {~%50%2 ~%50%4 ~%-100%5#Odd.}");
  const [{ options, several }] = problem.prompt().fields;
  const grade = (...texts) =>
    problem.grade({
      answer: options.filter(({ label }) => texts.includes(label)).map(({ value }) => value).join(
        " ",
      ),
    });
  assert.ok(several);
  assert.deepEqual(
    [grade("2", "4"), grade("2"), grade("2", "4", "5"), grade()].map(({ outcome }) => outcome),
    ["correct", "wrong", "wrong", "unreadable"],
  );
  assert.equal(grade("5").feedback, "Odd.");
});

Deno.test("a seed that the first release stored still gives the question that it showed", () => {
  const exercise = exercisesIn(COURSE_BANK).find(({ id }) => id === "losses-for-slope");
  const [first, second] = [1, 2].map((version) =>
    exercise.draw(version, 1099511627778).solution().answer
  );
  assert.deepEqual(first, { miss: "88", alarm: "34" });
  assert.notDeepEqual(second, first);
});
