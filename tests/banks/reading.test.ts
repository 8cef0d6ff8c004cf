import assert from "node:assert/strict";
import { BANK_LIMITS } from "../../lib/banks/question.ts";
import { strToU8, unzipSync, zipSync } from "fflate";
import { readBank } from "../../lib/banks/read.ts";
import { answersOf, questionsIn, sample } from "./support.ts";

Deno.test("GIFT gives four kinds with their skills, and lists the rest by line", async () => {
  const { taken, leftOut } = await readBank(sample("science.gift"), "science.txt");
  assert.deepEqual(
    taken.map((
      { line, question },
    ) => [line, question.kind, question.skills.join(), answersOf(question)]),
    [
      [4, "choice", "Planets", "=Jupiter ~Saturn ~Mars"],
      [12, "true-false", "Planets", "=True ~False"],
      [22, "number", "Motion,Units", "=19.62±0.1"],
      [24, "short", "Motion", "=newton =N"],
    ],
  );
  const [planet, venus, falling, force] = taken.map(({ question }) => question);
  assert.match(planet.solution, /11 times/);
  assert.deepEqual(venus.answers.map(({ feedback }) => feedback), [
    "Yes.",
    "It is the second planet.",
  ]);
  assert.deepEqual(venus.hints, ["Think of the order from the Sun."]);
  assert.ok(falling.text.includes(String.raw`$v = g t$ and $g \approx 9.81\,\frac{m}{s^2}$`));
  assert.match(force.text, /is the _____\. Mind that <b>/);
  assert.deepEqual(leftOut.map(({ line, cause }) => `${line} ${cause.slice(0, 14)}`), [
    "14 Matching quest",
    "26 Essay question",
    "28 Its { has no }",
  ]);
});

Deno.test("GIFT is read as Moodle reads it", async () => {
  const cases = [
    ["Note: is 2+2=4? {true}", "Note: is 2+2=4?", "=True ~False"],
    ["When? {=10:30 ~11:00}", "When?", "=10:30 ~11:00"],
    ["Capital? {Tokyo}", "Capital?", "=Tokyo"],
    ["N? {#6.02e23:1e21}", "N?", "=6.02e+23±1e+21"],
    ["Half? {#.5}", "Half?", "=0.5"],
    ["Range? {#0.1..0.4}", "Range?", "=0.25±0.15"],
    ["Below? {#-3..-1}", "Below?", "=-2±1"],
    ["Year? {#\n=1822:0 #Yes: 1822\n=%50%1822:2\n~#No\n}", "Year?", "=1822 ~1822±2"],
    ["Best? {~%100%a ~%-50%b}", "Best?", "=a ~b"],
    ["Marked? {~a~=b}", "Marked?", "~a =b"],
    ["Twice? {=a =a =b}", "Twice?", "=a =b"],
    ["[html]Tag? {=<b> =&lt;}", "Tag?", "=<b> =&lt;"],
    ["[html]<pre>if a\\:\\n  b</pre><ol><li>c</li></ol>{T}", "if a:\n  b\n1. c", "=True ~False"],
    ["Arrow? {=p->x ~p.x}", "Arrow?", "=p->x ~p.x"],
    ["Is $a \\neq b$? {=$\\frac{1}{2}$ ~\\{\\}}", "Is $a \\neq b$?", "=$\\frac{1}{2}$ ~{}"],
    ["Format? {=%d =%50}", "Format?", "=%d =%50"],
    ["Modulo? {=% ~%= ~/}", "Modulo?", "=% ~%= ~/"],
    ["Line? {=$y=2x$ ~$y = x$#No: $y=x$}", "Line?", "=$y=2x$ ~$y = x$"],
    ["Line? {=y = 2x ~y = x}", "Line?", "=y = 2x ~y = x"],
    ["Line? {\n~y=x#about ~5\n=y=2x\n}", "Line?", "~y=x =y=2x"],
    ["Root? {=2#since x=2 and y = 3}", "Root?", "=2"],
    ["Root? {#=2#since x=2 =3}", "Root?", "=2 =3"],
    ["Law? {=F=ma}", "Law?", "=F=ma"],
    ["Hue? {=colour=color}", "Hue?", "=colour =color"],
    ["Gap? {\n=a\n\n~b\n\n}", "Gap?", "=a ~b"],
    ["Tight? {~a=b~c}", "Tight?", "~a =b ~c"],
    ["Spaced? {~ a = b ~ c}", "Spaced?", "~a =b ~c"],
    ["PHP? {=$a ~$b ~$c}", "PHP?", "=$a ~$b ~$c"],
    ["Is {1, 2} a set? {T}", "Is {1, 2} a set?", "=True ~False"],
    ["Part? {#3/4}", "Part?", "=3/4"],
    ["Tick {~%50%a ~%50%b ~c}", "Tick", "=a =b ~c"],
    ["Pay $5 or {=$6 ~$7} now", "Pay $5 or _____ now", "=$6 ~$7"],
    [
      "[html]<p>x<sup>2</sup> &lt; 4</p><p>So?</p>{=<p>a&amp;b</p> ~c}",
      "x\\(^{2}\\) < 4\nSo?",
      "=a&b ~c",
    ],
  ];
  for (const [gift, text, answers] of cases) {
    const [question] = await questionsIn(gift, "a.gift");
    assert.deepEqual([question.text, answersOf(question)], [text, answers]);
  }
});

Deno.test("what cannot be graded as it was meant is left out with its cause", async () => {
  const cases = {
    "Only words.": /description/,
    "None {~a ~b}": /No answer is marked/,
    "Twice {=a ~a}": /twice/,
    "One {T}\nTwo {F}": /second \{/,
    "Gap {1:SHORTANSWER:=a}": /Cloze/,
    [`Many {${"=".repeat(20_000)}}`]: /over 300 bare/,
    "Word {#pi}": /not a number/,
    "Unclear {~a=1=2}": /which = marks/,
    "[html]See <img src\\=a.png> {T}": /picture "a.png" is not in the file/,
    "[html]See <video></video> {T}": /<video>/,
    [`${"x".repeat(5001)} {T}`]: /5,001 characters/,
    "Fine {T}": /repeats line 1/,
  };
  for (const [gift, cause] of Object.entries(cases)) {
    const { taken, leftOut } = await readBank(`Fine {T}\r\n\r\n${gift}`, "a.gift");
    assert.deepEqual([taken.length, leftOut.length, leftOut[0].line], [1, 1, 3], gift);
    assert.match(leftOut[0].cause, cause);
  }
});

Deno.test("categories that end alike stay different skills", async () => {
  const paths = ["$course$/top/Sums/Easy", "Sums/Easy", "top/Shapes/Easy", "Shapes/In//out", "top"];
  const gift = paths.map((path, at) => `$CATEGORY: ${path}\n\nQ${at} {T}`).join("\n\n");
  assert.deepEqual(
    (await questionsIn(gift, "a.gift")).flatMap(({ skills }) => skills),
    ["Sums: Easy", "Sums: Easy", "Shapes: Easy", "In/out", "General"],
  );
});

Deno.test("what may not work as it was meant is taken with a note", async () => {
  const cases = {
    "Q {=a ~All of the above}": /shuffled/,
    "Q {=02-Jan ~b}": /took for a date/,
    "Q {#0.3333333}": /no tolerance/,
    "Q {=a =b ~c}": /any one of them/,
    "Q {=x=2}": /one answer/,
    "Is g 9.81? {#9.8:0.1}": /9.81 is in the question/,
    "Q {t}": /spell it out/,
    "Q {=a|b}": /typed just so/,
    "<b>Q</b> {T}": /tags are shown/,
    "[markdown]**Q** {T}": /Markdown/,
    "::Rome::Q {=Rome}": /title holds the answer/,
    "::Cities::Q {=Rome}": /^$/,
  };
  for (const [gift, note] of Object.entries(cases)) {
    assert.match((await readBank(gift, "a.gift")).taken[0].notes.join(), note);
  }
});

Deno.test("a spreadsheet's kinds follow from its answers, and its faults name their rows", async () => {
  const questions = await questionsIn(sample("science.csv"), "science.csv");
  assert.deepEqual(questions.map(({ kind }) => kind), ["choice", "true-false", "number", "short"]);
  assert.deepEqual(questions[2].skills, ["Motion", "Units"]);
  const { taken, leftOut, warnings } = await readBank(
    [
      "My quiz",
      "QUESTION;Type;A;B;Correct answer;Tolerance;Points",
      "By letter;;cat;dog;b",
      "By text;Multiple choice;cat;dog;Cat",
      "Comma;;;;2,5;2%",
      "Unclear;;B;A;A",
      "Unclear too;number;;;1,250",
      "Absent;;cat;dog;bird",
      "Write;essay;;;anything",
    ].join("\n"),
    "quiz.csv",
  );
  assert.deepEqual(taken.map(({ question }) => answersOf(question)), [
    "~cat =dog",
    "=cat ~dog",
    "=2,5±0.05",
  ]);
  assert.deepEqual(leftOut.map(({ line }) => line), [6, 7, 8, 9]);
  assert.match(leftOut.map(({ cause }) => cause).join(), /heading.*1\.25 or 1250.*bird.*"essay"/);
  assert.match(warnings[0], /"Points"/);
});

Deno.test("a tolerance makes a number of a row, and is never dropped", async () => {
  const sheet = "question,answer,wrong,tolerance\nA,９.８,5,0.1\nB,9.8,5,0\nC,9.8 m,,0.1";
  const { taken, leftOut } = await readBank(sheet, "a.csv");
  assert.deepEqual(taken.map(({ question }) => question.kind), ["number", "choice"]);
  assert.match(leftOut[0].cause, /"9.8 m" is not a number/);
});

Deno.test("a file that is too large, or has no questions, is refused whole", async () => {
  const many = Array.from({ length: BANK_LIMITS.questions + 1 }, (_, at) => `Q${at} {T}`).join(
    "\n\n",
  );
  await assert.rejects(readBank(many, "a.gift"), /1,001 questions, and the limit is 1,000/);
  const tagged = Array.from({ length: 101 }, (_, at) => `// [tag:${at}]\nQ {T}`).join("\n\n");
  await assert.rejects(readBank(tagged, "a.gift"), /101 skills/);
  await assert.rejects(readBank("name,mark\nAda,3", "a.csv"), /"question" and "answer"/);
  await assert.rejects(readBank("// Nothing", "a.gift"), /no questions/);
});

Deno.test("a description is the passage of the questions after it, in its category", async () => {
  const gift =
    "$CATEGORY: A\n\nA story.\n\nPick one.\n\nOne {T}\n\nTwo {F}\n\n$CATEGORY: B\n\nThree {T}";
  const { taken, leftOut, warnings } = await readBank(gift, "a.gift");
  const story = "A story.\n\nPick one.";
  assert.deepEqual(taken.map(({ question }) => question.passage), [story, story, undefined]);
  assert.deepEqual(leftOut, []);
  assert.match(warnings[0], /"A story\." .* above 2 questions/);
});

Deno.test("an unclosed quote costs only its own row", async () => {
  const sheet =
    'question,answer\nOne,1\n"Two, or so,2\nThree,3\n"Four,\nin ""two"" lines",4\nFive,5" long';
  const { taken, leftOut } = await readBank(sheet, "a.csv");
  assert.deepEqual(taken.map(({ line }) => line), [2, 4, 5, 7]);
  assert.deepEqual(leftOut.map(({ line, cause }) => [line, /never closed/.test(cause)]), [[
    3,
    true,
  ]]);
});

Deno.test("a workbook's cells keep their notation and all of their digits", async () => {
  const formatted = await questionsIn(sample("bank-formats.xlsx"), "a.xlsx");
  for (const question of await questionsIn(sample("bank-formats.csv"), "a.csv")) {
    assert.deepEqual(formatted.find(({ text }) => text === question.text), question);
  }
  assert.deepEqual([1, 6].map((at) => answersOf(formatted[at])), ["=50% ~5% ~20%", "=9:30 ~9:15"]);

  const run = (text, script) => `<r><rPr><vertAlign val="${script}"/></rPr><t>${text}</t></r>`;
  const words = (xml) => `<c t="inlineStr"><is>${xml}</is></c>`;
  const cells = {
    "=12.345%": '<c s="1"><v>0.12345</v></c>',
    "=2 5/16": '<c s="3"><v>2.3125</v></c>',
    "=3.14159265358979": '<c s="4"><v>3.14159265358979</v></c>',
    "=0.3": "<c><v>0.30000000000000004</v></c>",
    "=10⁻³": words(run("10", "baseline") + run("-3", "superscript")),
    "=H₂O": words(run("H", "baseline") + run("2", "subscript") + run("O", "baseline")),
  };
  const rows = [words("<t>answer</t>"), ...Object.values(cells)]
    .map((cell, at) => `<row>${words(`<t>${at || "question"}</t>`)}${cell}</row>`);
  const workbook = zipSync({
    ...unzipSync(sample("bank-formats.xlsx")),
    "xl/worksheets/sheet1.xml": strToU8(
      `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`,
    ),
  });
  assert.deepEqual((await questionsIn(workbook, "a.xlsx")).map(answersOf), Object.keys(cells));
});
