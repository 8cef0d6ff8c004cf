import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { checkQuestion } from "../../lib/banks/check.ts";
import { EXPORTS } from "../../lib/banks/formats/registry.ts";
import { truthAnswers } from "../../lib/banks/kinds/true-false/kind.ts";
import { addPicture, pictureUses } from "../../lib/banks/pictures.ts";
import { knownAnswer } from "../../lib/banks/question.ts";
import { readBank } from "../../lib/banks/read.ts";
import { TEMPLATE } from "../../lib/banks/template.ts";
import { answersOf, PNG, questionsIn } from "./support.ts";

const pictures = new Map();
const DOT = addPicture(pictures, "dot", Buffer.from(PNG, "base64"));

const piece = fc.constantFrom(
  ..."ab=~#{}:\\%[]$/,;\"'-<>é*|& ",
  ...["->", "::", "\\n", "x\ny", "x\n\n  y", "x  y", "[html]", "####", "//", "&lt;", "<b>", "]]>"],
  ...[
    "$x^2$",
    "$a \\neq b$",
    "\\(\\frac{1}{2}\\)",
    "$$a=\n{b}$$",
    "\\[a<b\\]",
    "\\$",
    "2*3",
    "TRUE",
  ],
  ...["[b]", "[/b]", "[i]c[/i]", "\n| a | b |\n| 1 |  |\n", "[tag:x]", "Hint: "],
);
const textOf = (part) =>
  fc.array(part, { minLength: 1, maxLength: 6 }).map((parts) => parts.join("")).filter((text) =>
    text.trim()
  );
const [plain, rich] = [
  piece,
  fc.oneof({ arbitrary: piece, weight: 20 }, fc.constant(`![a "dot"](picture:${DOT})`)),
].map(textOf);
const maybe = fc.oneof(fc.constant(""), rich);
const answers = (text, tolerance = fc.constant(0)) =>
  fc.uniqueArray(fc.record({ text, right: fc.boolean(), feedback: maybe, tolerance }), {
    minLength: 2,
    maxLength: 4,
    selector: ({ text }) => text.replace(/\s/g, ""),
  }).filter((all) => all.some(({ right }) => right));
const ANSWERS = {
  "choice": answers(rich),
  "multiple": answers(rich),
  "true-false": fc.tuple(fc.boolean(), maybe, maybe).map((parts) => truthAnswers(...parts)),
  "short": answers(plain),
  "number": answers(
    fc.constantFrom(
      "3/4",
      "1/3",
      "25%",
      "7.5 %",
      "1 1/2",
      "2.50",
      "-3",
      "0,5",
      "6.02e23",
      "7.4*10^(-7)",
      "10³",
    ),
    fc.constantFrom(0, 0, 0, 0.07, 1e-9, 2),
  ),
};
const question = fc.oneof(
  ...Object.entries(ANSWERS).map(([kind, answers]) =>
    fc.record({
      ...{ kind: fc.constant(kind), answers, requireForm: fc.boolean() },
      ...{
        title: fc.oneof(fc.constant(""), plain),
        passage: maybe,
        text: rich,
        feedback: maybe,
        solution: maybe,
      },
      ...{ skills: fc.array(plain, { maxLength: 2 }), hints: fc.array(rich, { maxLength: 2 }) },
    })
  ),
).map(checkQuestion);

Deno.test("any bank comes back from each export unchanged, and only Moodle XML holds its pictures", () =>
  fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(question, { minLength: 1, maxLength: 3, selector: ({ text }) => text }),
      async (bank) => {
        const hasPictures = bank.flatMap(pictureUses).length > 0;
        for (const [format, { write, dropped }] of Object.entries(EXPORTS)) {
          const stored = new Set(format === "xml" ? [] : [DOT]);
          const { taken, leftOut } = await readBank(write(bank, pictures), `a.${format}`, stored);
          assert.deepEqual(leftOut, [], format);
          assert.deepEqual(
            taken.map(({ question: { pictures: _, ...rest } }) => rest),
            bank,
            format,
          );
          assert.equal(/Pictures/.test(dropped(bank).join()), hasPictures && format !== "xml");
        }
      },
    ),
    { seed: 1, numRuns: Number(Deno.env.get("RUNS") ?? 60) },
  ));

Deno.test("the template comes back from each export", async () => {
  for (const [format, { write }] of Object.entries(EXPORTS)) {
    assert.deepEqual(
      await questionsIn(write(TEMPLATE), "template"),
      TEMPLATE.map(checkQuestion),
      format,
    );
  }
});

Deno.test("GIFT is written as Moodle needs it", () => {
  const gift = (changes) => EXPORTS.gift.write([{ ...TEMPLATE[3], ...changes }]);
  assert.match(gift({ text: "Is $x$ odd?" }), /\[html\]Is <span[^>]*>\\\\\(x\\\\\)<\/span> odd/);
  assert.doesNotMatch(gift({ answers: [knownAnswer("p->x", true, "a -> b")] }), /->/);
  assert.match(gift({ kind: "number", answers: [knownAnswer("3/4", true)] }), /^ {2}=3\/4$/m);
  assert.match(gift({ kind: "number", answers: [knownAnswer("25%", true, "", 0.02)] }), /#=25:2$/m);
});

const html = (name, text, more = "") =>
  `<${name} format="html"><text><![CDATA[${text}]]></text>${more}</${name}>`;
const answer = (fraction, text, more = "") =>
  `<answer fraction="${fraction}"><text>${text}</text>${more}</answer>`;
const moodle = (type, text, ...parts) =>
  `<question type="${type}">${
    text.startsWith("<questiontext") ? text : html("questiontext", text)
  }${parts.join("")}</question>`;

Deno.test("Moodle XML gives its kinds, pictures, tables, hints and passages", async () => {
  const file = (content) => `<file name="a dot.png" path="/" encoding="base64">${content}</file>`;
  const withPicture = (content) =>
    html(
      "questiontext",
      '<p>See <img src="@@PLUGINFILE@@/a%20dot.png?time=1" alt="A dot"></p>',
      file(content),
    );
  const truth = answer(0, "true") + answer(100, "false");
  const { taken, leftOut } = await readBank(
    [
      '\n<?xml version="1.0"?><quiz>',
      moodle("category", "", "<category><text>$course$/top/Shapes</text></category>"),
      moodle(
        "multichoice",
        withPicture(PNG),
        "<single>false</single>",
        answer(50, "a"),
        answer(50, "<b>b</b>"),
        answer(-100, "c&nbsp;d"),
        html("hint", "Look."),
      ),
      moodle(
        "description",
        "<table><tr><th>x</th><th><p>y</p></th></tr><tr><td>1</td><td></td></tr></table>",
      ),
      moodle(
        "numerical",
        "<math><msup><mi>x</mi><mn>2</mn></msup></math>?",
        answer(100, "2.50", "<tolerance>0.1</tolerance>"),
        answer(0, "*", html("feedback", "Square it.")),
      ),
      moodle(
        "shortanswer",
        "The <u>word</u>?<script>x</script>",
        "<usecase>1</usecase>",
        answer(100, "Co"),
      ),
      moodle(
        "truefalse",
        withPicture(btoa("<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>")),
        truth,
      ),
      moodle("truefalse", '<img src="https://example.org/far.png">', truth),
      moodle("essay", "Write."),
      "</quiz>",
    ].join("\n"),
    "a.xml",
  );
  const questions = taken.map(({ question }) => question);
  assert.deepEqual(
    questions.map((one) => [one.kind, one.text, answersOf(one), one.skills.join()]),
    [
      ["multiple", `See ![A dot](picture:${DOT})`, "=a =[b]b[/b] ~c d", "Shapes"],
      ["number", "\\(x^{2}\\)?", "=2.5±0.1", "Shapes"],
      ["short", "The [u]word[/u]?", "=Co", "Shapes"],
    ],
  );
  assert.deepEqual([questions[0].pictures, questions[0].hints], [{ [DOT]: PNG }, ["Look."]]);
  assert.deepEqual([questions[1].passage, questions[1].feedback], [
    "| x | y |\n| 1 |  |",
    "Square it.",
  ]);
  assert.ok(questions[2].requireForm);
  assert.deepEqual(leftOut.map(({ line }) => line), [8, 9, 10]);
  assert.match(leftOut.map(({ cause }) => cause).join(), /not a PNG.*"far.png" is not in.*Essay/);
  await assert.rejects(readBank("<quiz>\n<question>&</quiz>", "a.xml"), /not well-formed.*line 2/);
  const expanding = `<!DOCTYPE quiz [<!ENTITY a "bang">]><quiz>${
    moodle("truefalse", "Q", truth, "<name><text>&a;</text></name>")
  }</quiz>`;
  assert.equal((await questionsIn(expanding, "a.xml"))[0].title, "&a;");
});

Deno.test("what generators write loosely is still taken", async () => {
  const pair = answer(100, "a") + answer(0, "b");
  const video = "<video></video>";
  const { taken, leftOut } = await readBank(
    `<quiz>${
      [
        moodle("description", "About the essay."),
        moodle("essay", "Write."),
        moodle("description", video),
        moodle("multichoice", "", "<name><text>Only a name?</text></name>", pair, answer(0, "")),
        moodle("multichoice", "Halves", answer(50, "a"), answer(50, "b"), answer(0, "c")),
        moodle("shortanswer", "Out of one", answer(1, "a"), html("generalfeedback", video)),
        moodle("truefalse", "Spanish", answer(100, "Falso"), answer(0, "Verdadero")),
        moodle("multichoice", `<p>${"long ".repeat(1200)}</p><p>So?</p>`, pair),
      ].join("")
    }</quiz>`,
    "a.xml",
  );
  assert.deepEqual(
    taken.map(({ question: one }) => [one.kind, one.text, answersOf(one), one.passage?.length]),
    [
      ["choice", "Only a name?", "=a ~b", undefined],
      ["multiple", "Halves", "=a =b ~c", undefined],
      ["short", "Out of one", "=a", undefined],
      ["choice", "Spanish", "=Falso ~Verdadero", undefined],
      ["choice", "So?", "=a ~b", 5999],
    ],
  );
  assert.match(taken[2].notes.join(), /solution is left out.*passage is left out/);
  assert.equal(leftOut.length, 2);
});

Deno.test("Canvas's zip gives its kinds, keys, feedback, formulas and pictures", async () => {
  const material = (text) =>
    `<material><mattext texttype="text/html"><![CDATA[${text}]]></mattext></material>`;
  const item = (type, text, response = "", rest = "") =>
    `<item ident="${type}" title="Question 1"><itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel>
    <fieldentry>${type}_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
    <presentation>${material(text)}${response}</presentation>${rest}</item>`;
  const options = (cardinality, ...texts) =>
    `<response_lid rcardinality="${cardinality}"><render_choice>${
      texts.map((text, at) => `<response_label ident="${at}">${material(text)}</response_label>`)
        .join("")
    }</render_choice></response_lid>`;
  const is = (value) => `<varequal>${value}</varequal>`;
  const when = (test, then = '<setvar action="Set">100</setvar>') =>
    `<respcondition><conditionvar>${test}</conditionvar>${then}</respcondition>`;
  const rules = (...all) => `<resprocessing>${all.join("")}</resprocessing>`;
  const feedback = (ident, text) =>
    `<itemfeedback ident="${ident}"><flow_mat>${material(text)}</flow_mat></itemfeedback>`;
  const typed = "<response_str><render_fib/></response_str>";
  const items = [
    item(
      "multiple_choice",
      '<img src="%24IMS-CC-FILEBASE%24/Quiz%20Files/dot.png?canvas_download=1" alt="Dot">',
      options("Single", "a", "b", ""),
      rules(when(is(0), '<displayfeedback linkrefid="0_fb"/>'), when(is(1))) +
        feedback("0_fb", "Not a.") + feedback("general_fb", "It is b."),
    ),
    item("text_only", "Now read this."),
    item(
      "true_false",
      '<img class="equation_image" data-equation-content="x^2" src="/equation_images/x">',
      options("Single", "True", "False"),
      rules(when(is(1))),
    ),
    item(
      "multiple_answers",
      "Tick",
      options("Multiple", "a", "b", "c"),
      rules(when(`<and>${is(0)}<not>${is(1)}</not>${is(2)}</and>`)),
    ),
    item(
      "numerical",
      "Pi?",
      typed,
      rules(
        when(`<or>${is(3.14)}<and><vargte>3.13</vargte><varlte>3.15</varlte></and></or>`),
        when("<vargte>6</vargte><varlte>7</varlte>"),
      ),
    ),
    item("short_answer", "Star?", typed, rules(when(is("*") + is("star")))),
    item("essay", "Write.", typed),
  ];
  const quiz = (items) =>
    strToU8(
      `<questestinterop><assessment ident="g1" title="Week 1"><section>${
        items.join("\n")
      }</section></assessment></questestinterop>`,
    );
  const zip = zipSync({
    "imsmanifest.xml": strToU8("<manifest/>"),
    "non_cc_assessments/g1.xml.qti": quiz(items),
    "g1/assessment_qti.xml": quiz(items.slice(0, 1)),
    "g1/assessment_meta.xml": strToU8(
      "<quiz><description>&lt;p&gt;No calculators.&lt;/p&gt;</description></quiz>",
    ),
    "web_resources/Quiz Files/dot.png": Buffer.from(PNG, "base64"),
  });
  const { taken, leftOut } = await readBank(zip, "quiz.zip");
  const questions = taken.map(({ question }) => question);
  assert.deepEqual(questions.map((one) => [one.kind, one.passage, one.text, answersOf(one)]), [
    ["choice", "No calculators.", `![Dot](picture:${DOT})`, "~a =b"],
    ["true-false", "Now read this.", "\\(x^2\\)", "~True =False"],
    ["multiple", "Now read this.", "Tick", "=a ~b =c"],
    ["number", "Now read this.", "Pi?", "=3.14±0.01 =6.5±0.5"],
    ["short", "Now read this.", "Star?", "=\\* =star"],
  ]);
  const [{ title, skills, answers, solution }] = questions;
  assert.deepEqual([title, skills, answers[0].feedback, solution], [
    "",
    ["Week 1"],
    "Not a.",
    "It is b.",
  ]);
  assert.deepEqual(leftOut.map(({ cause }) => cause), ["Essay questions are not supported."]);
});
