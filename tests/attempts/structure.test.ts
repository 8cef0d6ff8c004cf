import assert from "node:assert/strict";
import { readCorpus, readQMatrix, readResponses } from "../../lib/mod.ts";
import { inFlags } from "../../lib/cli/output.ts";
import { readKey } from "../../lib/attempts/read-key.ts";
import { answers, countsOf, fixture, refuses, said, skillsByItem } from "./support.ts";

const lines = (...rows) => rows.join("\n");
const warningsOf = async (source, options?) => said(await readResponses(source, options));

/** Two students and two items, right, wrong, wrong and right. */
const GROUPS = {
  "Gradescope's bubble sheets": lines(
    "First Name,Last Name,Student ID,Version,Total Score,Question 1 Score,Question 1 Weight,Question 1 Student Response(s),Question 1 Correct Response,Question 2 Score,Question 2 Weight,Question 2 Student Response(s),Question 2 Correct Response",
    "A,B,11,A,2.0,2.0,2.0,C,C,0.0,3.0,A,B",
    "C,D,12,A,3.0,0.0,2.0,A,C,3.0,3.0,B,B",
  ),
  "ZipGrade's standard format": lines(
    "Student ID,Earned Points,#1 Student Response,#1 Primary Answer,#1 Points Earned,#1 Mark,#2 Student Response,#2 Primary Answer,#2 Points Earned,#2 Mark",
    "11,0.5,C,C,0.5,C,A,B,0,X",
    "12,0.5,A,C,0,X,B,B,0.5,C",
  ),
  "Microsoft Forms with an unmarked question": lines(
    "ID,Completion time,Total points,Your class,Points - Your class,Feedback - Your class,Is 1 odd?,Points - Is 1 odd?,Feedback - Is 1 odd?,Possible moons?,Points - Possible moons?,Feedback - Possible moons?",
    "1,5/4/24 9:10:00,5,7A,,,Yes,5,,1,0,",
    "2,5/4/24 9:11:00,10,7B,,,No,0,,0,10,",
  ),
  "a word for points in another language": lines(
    "Email,Kuu?,Pisteet – Kuu?,Maa?,Pisteet – Maa?",
    "a@example.org,iso,2,pieni,0",
    "b@example.org,pieni,0,iso,2",
  ),
  "repeated headings that pandas numbered": lines(
    "Name,Ferns?,EarnedPoints,Status,Moons?,EarnedPoints.1,Status.1",
    "a,Yes,1.0,Graded,1,0.0,Graded",
    "b,No,0.0,Graded,0,1.0,Graded",
  ),
  "a translated Moodle report of responses": lines(
    "Nachname,Bewertung/2,Frage 1,Antwort 1,Richtige Antwort 1,Frage 2,Antwort 2,Richtige Antwort 2",
    "a,1,Farn?,Falsch,Falsch,Mond?,Wahr,Falsch",
    "b,1,Farn?,Wahr,Falsch,Mond?,Falsch,Falsch",
  ),
  "Yes and No under a row of right choices": "Name,q1,q2\nKey,No,No\na,No,Yes\nb,Yes,No",
  "marks under the key that gave them": "Name,q1,q2\nKey,B,C\na,1,0\nb,0,1",
  "Blackboard by question and user": lines(
    "Username,Question ID,Question,Answer,Possible Points,Auto Score,Manual Score",
    "a,Question ID 1,Ferns?,x,4,0,4",
    "a,Question ID 2,Moons?,y,4,0,",
    "a,Question ID 3,Essay,z,4,Needs Grading,",
    "b,Question ID 1,Ferns?,y,4,0,",
    "b,Question ID 2,Moons?,x,4,,4",
  ),
  "Gradescope's grades, with questions named like totals": lines(
    "Name,SID,Total Score,Max Points,Lateness (H:M:S),View Count,1: Pledge (0.0 pts),2.1: Sum (2.0 pts),2.2: Time (1.0 pts)",
    "a,11,2.5,3.0,00:00:00,1,0.0,2.5,0.0",
    "b,12,1.0,3.0,00:00:00,0,0.0,0.0,1.0",
  ),
  "Gradescope's gradebook, with extra credit": lines(
    "Name,SID,Lab (2 pts),Lab (2 pts) - Max Points,Lab (2 pts) - Lateness (H:M:S),Essay,Essay - Max Points,Essay - Lateness (H:M:S)",
    "a,11,3,2,00:00:00,0,5,00:00:00",
    "b,12,0,2,00:00:00,5,5,00:00:00",
  ),
  "headings that state their marks, beside a count": lines(
    "Name,Hint count,1. Sum (2 marks),2. Ferns (1 mark),Tab count",
    "a,1,2,0,0",
    "b,0,0,1,1",
  ),
  "full marks in full-width brackets": "Name,Q1（2 marks）,Q2（3 marks）\na,2,0\nb,0,3",
  "D2L's gradebook": lines(
    "Username,Lab Points Grade <Numeric MaxPoints:4 Weight:50>,Essay Points Grade <Numeric MaxPoints:10>,Calculated Final Grade Numerator,End-of-Line Indicator",
    "#a,4,3,7,#",
    "#b,1,10,11,#",
  ),
  "Blackboard's gradebook": lines(
    "Username,Availability,Total [Total Pts: up to 14 Score] |70,Lab [Total Pts: 4 Score] |71,Essay [Total Pts: 10 Score] |72",
    "a,Yes,7.00,4.00,3.00",
    "b,Yes,11.00,1.00,10.00",
  ),
  "a heading merged over each question's fields":
    "Name,Q1,,Q2,\n,Answer,Score,Answer,Score\na,0,1,1,0\nb,1,0,0,1",
  "a database's table, whose id is the answer's":
    "id,email,question,correct\n1,a@b,q1,1\n2,a@b,q2,0\n3,c@d,q1,0\n4,c@d,q2,1",
  "ids named in front": "id_alumno,id_pregunta,acierto\n7,1,1\n7,2,0\n8,1,0\n8,2,1",
  "marks and choices under longer names": lines(
    "name,question,selected_option,possible_points,points_given",
    ...["a,q1,B,2,2", "a,q2,B,2,0", "b,q1,C,2,0", "b,q2,A,2,2"],
  ),
  "verdicts under any heading":
    "name,question,status\na,q1,Correct\na,q2,Incorrect\nb,q1,Incorrect\nb,q2,Correct",
  "a key that is headed correct":
    "name,question,answer,correct\na,q1,B,B\na,q2,B,A\nb,q1,C,B\nb,q2,A,A",
  "a log with skills and no items":
    "user_id,skill_name,correct\na,add,1\na,halve,0\nb,add,0\nb,halve,1",
  "ASSISTments' log of problem sets":
    "user_id,log_id,sequence_id,correct\n5,9,70,0\n5,1,70,1\n5,2,71,0\n6,3,70,0\n6,4,71,1",
  "Junyi Academy's log": lines(
    "timestamp_TW,uuid,ucid,upid,problem_number,is_correct",
    ...["a,c,p,1,True", "a,c,q,1,False", "b,c,p,1,False", "b,c,q,2,True"]
      .map((row) => `2019-05-26 21:00:00 UTC,${row}`),
  ),
  "a string of marks": "id,responses\na,10.\nb,01.",
  "lists in JSON":
    '{"user":"a","questions":[4,5],"responses":[1,0]}\n{"user":"b","questions":[4,5],"responses":[0,1]}',
};

for (const [name, text] of Object.entries(GROUPS)) {
  Deno.test(`reads ${name}`, async () => {
    const result = await readResponses(text);
    assert.deepEqual([countsOf(result), [...result.responses.correct]], [[2, 2, 4, 2], [
      1,
      0,
      0,
      1,
    ]]);
    assert.doesNotMatch(result.warnings.join(), /add up/);
  });
}

Deno.test("questions do not vanish for being named like totals", async () => {
  const text = "Email,Sum of angles,Points - Sum of angles,Time,Points - Time\na@b,180,1,noon,0";
  assert.deepEqual(countsOf(await readResponses(text)), [1, 2, 2, 1]);
});

Deno.test("a form's number for a response is no student", async () => {
  const text = "ID,Email,q1,q2\n1,a@b,1,0\n2,c@d,0,1\n3,a@b,1,1";
  assert.equal(await answers(text), "a@b|q1|1 a@b|q2|0 c@d|q1|0 c@d|q2|1");
  assert.deepEqual(countsOf(await readResponses(text.replace("3,a@b", "3,e@f"))), [3, 2, 6, 4]);
  const form = (...emails) =>
    lines(
      "ID,Completion time,Email,Total points,q1,Points - q1",
      ...emails.map((email, at) => `${7 + at},,${email},1,B,1`),
    );
  assert.equal(await answers(form("a@b", "a@b")), "a@b|Points - q1|1");
  // Stored models know these students by the form's numbers.
  assert.equal(await answers(form("a@b", "c@d")), "7|Points - q1|1 8|Points - q1|1");
  assert.equal(await answers(form("anonymous", "anonymous")), "7|Points - q1|1 8|Points - q1|1");
});

Deno.test("a score that is the same in all of a student's rows is their total", async () => {
  const text = lines(
    "name,question,score,answer,key",
    ...["a,q1,2,B,B", "a,q2,2,A,A", "b,q1,1,C,B", "b,q2,1,A,A"],
  );
  assert.equal(await answers(text), "a|q1|1 a|q2|1 b|q1|0 b|q2|1");
});

Deno.test("a column headed correct is the key if it is an option, the same for everyone", async () => {
  const read = async (rows) =>
    countsOf(await readResponses(lines("name,item,answer,correct", ...rows)));
  assert.deepEqual(await read(["a,q1,3,3", "a,q2,3,2", "b,q1,2,3", "b,q2,2,2"]), [2, 2, 4, 2]);
  const wrong = [..."abcde"].flatMap((name) => [`${name},q1,False,True`, `${name},q2,True,False`]);
  assert.deepEqual(await read(wrong), [5, 2, 10, 0]);
  assert.deepEqual(await read(wrong.with(0, "a,q1,True,False")), [5, 2, 10, 4]);
});

Deno.test("marks are found beside a block of choices, with no ids", async () => {
  const text = lines(
    "A1,A2,A3,A4,A5,QR1,QR2,QR3,QR4,QR5",
    "B,A,C,D,A,1,0,1,1,0",
    "B,C,C,A,D,1,1,1,0,1",
  );
  assert.deepEqual(countsOf(await readResponses(text)), [2, 5, 10, 7]);
});

Deno.test("one heading may stand over all the students' columns", async () => {
  const text = "Question,Key,Responses\nStudents,,a,b,c,d,e\nq1,B,B,B,C,A,B\nq2,A,A,C,C,A,B";
  assert.deepEqual(countsOf(await readResponses(text, { layout: "transposed" })), [5, 2, 10, 5]);
});

Deno.test("a column that never varies among hundreds of students is no item", async () => {
  const rows = Array.from({ length: 200 }, (_, at) => `s${at},1,${at % 2},${at % 3 % 2},1`);
  const { responses } = await readResponses(lines("id,WGTADJ1,M031,M032,M033", ...rows));
  assert.deepEqual(responses.itemIds, ["M031", "M032", "M033"]);
});

Deno.test("large numbers are codes, not marks", async () => {
  const text = "Name,centre,ferns,moons\na,7001,2,0\nb,7002,1,3";
  const { responses } = await readResponses(text, { outOf: "highest" });
  assert.deepEqual(responses.itemIds, ["ferns", "moons"]);
});

Deno.test("a survey's replicate weights are not marks, though they outnumber the items", async () => {
  const rows = Array.from(
    { length: 30 },
    (_, at) => `${at % 3},${at % 2}${`,${5 * at}.125`.repeat(3)}`,
  );
  const text = lines("R040Q02,R077Q03A,W_FSTR1,W_FSTR2,W_FSTR3", ...rows);
  const { responses } = await readResponses(text, { outOf: "highest" });
  assert.deepEqual(responses.itemIds, ["R040Q02", "R077Q03A"]);
});

Deno.test("ticks with blanks for the rest get a warning", async () => {
  const text = "Name,q1,q2\na,1,\nb,1,1";
  assert.match(await warningsOf(text), /Every answer is right.*--blank wrong/);
  assert.equal(await warningsOf(text, { blank: "wrong" }), "");
});

Deno.test("an export with no marks for single questions is refused", async () => {
  const counts = lines(
    "Name,Accuracy,Score,Correct,Yet to be graded,Partially correct,Ungraded,Unattempted",
    ...["a,50%,1800,2,0,0,0,2", "b,75%,2600,3,0,0,0,0", "c,25%,900,1,0,1,0,0"],
  );
  await refuses(readResponses(counts), /no columns hold right and wrong/);
  const zeros = [..."abcde"].map((name, at) => `${name},${at},0,0`);
  await refuses(readResponses(lines("Name,Score,Lives lost,Power-ups", ...zeros)), /no columns/);
  const survey = "Timestamp,Total score,Age?,Age? [Score]\n2025/03/14 10:00,0.00 / 0,20,-- / 0";
  await refuses(readResponses(survey), /no question is worth any marks/);
});

Deno.test("a group gives the maximum and the choice as well as the mark", async () => {
  const { responses } = await readResponses(
    GROUPS["Gradescope's bubble sheets"].replace("0.0,3.0", "1.5,3.0"),
  );
  assert.deepEqual([[...responses.credit], [...responses.fullMarks]], [[1, 0.5, 0, 1], [2, 3]]);
  assert.deepEqual(responses.options, [{ names: ["A", "C"], key: [1] }, {
    names: ["A", "B"],
    key: [1],
  }]);
});

Deno.test("questions that came in another order for each student go by their text", async () => {
  const wide = lines(
    "Username,Question 1,Answer 1,Auto Score 1,Question 2,Answer 2,Auto Score 2",
    "a,Ferns?,x,1,Moons?,y,0",
    "b,Moons?,x,1,Ferns?,y,0",
  );
  const long = lines(
    "Username,Q #,Q Text,Answer Match,Score,Out Of",
    ...["a,1,Ferns?,,1,1", "a,2,Moons?,,0,1", "b,1,Moons?,,1,1", "b,2,Ferns?,,0,1"],
  );
  for (const text of [wide, long]) {
    assert.equal(await answers(text), "a|Ferns?|1 a|Moons?|0 b|Moons?|1 b|Ferns?|0");
  }
});

const FIVE = ["a,1,0,1,1", "b,0,1,1,0", "c,1,1,0,1", "d,0,0,0,1", "e,1,1,1,0"];
const withTotal = (headings, columns) =>
  lines(
    `Name,${headings},Total`,
    ...FIVE.map((row) => `${row},${columns.filter((at) => row.split(",")[at] === "1").length}`),
  );

Deno.test("the file's total says which doubtful columns are items", async () => {
  const itemsOf = async (text) => (await readResponses(text)).responses.itemIds.join();
  assert.equal(await itemsOf(withTotal("ferns,moons,bus,tides", [1, 2, 4])), "ferns,moons,tides");
  assert.equal(await itemsOf(withTotal("q1,q2,q3,essay", [1, 2, 3, 4])), "q1,q2,q3,essay");
  assert.equal(await itemsOf(withTotal("q1,q2,q3,essay", [1, 2, 3])), "q1,q2,q3");
});

Deno.test("marks that miss the file's total get a warning, in any layout", async () => {
  assert.match(await warningsOf(withTotal("q1,q2,q3,q4", [1])), /do not add up to column "Total"/);
  const long = "student,item,answer,total\na,q1,A,2\na,q2,B,2\nb,q1,C,1\nb,q2,B,1";
  assert.equal(await warningsOf(long, { key: { q1: "A", q2: "B" } }), "");
  assert.match(await warningsOf(long, { key: { q1: "C", q2: "B" } }), /do not add up.*the key/);
});

Deno.test("a student whose marks happen to be the sums of others' stays", async () => {
  const text = "Name,q1,q2\na,1,1\nb,1,1\nc,2,2";
  assert.deepEqual(countsOf(await readResponses(text, { outOf: 2 })), [3, 2, 6, 2]);
});

Deno.test("a student may be called Sum, Mean or Key", async () => {
  const text = "Name,q1,q2\nSum,1.0,0.0\nMean,0.0,1.0\nKey,1.0,1.0\nSum,2,2\nMean,0.67,0.67";
  assert.deepEqual(countsOf(await readResponses(text)), [3, 2, 6, 4]);
});

Deno.test("Moodle's averages stay out when columns are added to its report", async () => {
  const [headings, ...rows] = String(fixture("moodle-german.csv")).trim().split(/\r?\n/);
  const text = lines(`,${headings},Notiz`, ...rows.map((row, at) => `${at},${row},gesehen`));
  assert.deepEqual(countsOf(await readResponses(text)), [6, 4, 23, 11]);
});

Deno.test("one student's choices are marked, however far from the key", async () => {
  assert.equal(await answers("Name,q1,q2\na,A,A", { key: ["A", "E"] }), "a|q1|1 a|q2|0");
});

Deno.test("a key file may have titles, and a key row its label last", async () => {
  const files = ["Quiz 3\nitem,key\nq1,A\nq2,C", "sep=;\nQuiz 3;;\nq1;q2;\nA;C;", "q1,A\nq2,C"];
  for (const file of files) assert.deepEqual(await readKey(file), { q1: "A", q2: "C" });
  for (const file of ["key\nA\nC", '"","key"\n"1","A"\n"2","C"']) {
    assert.deepEqual(await readKey(file), ["A", "C"]);
  }
  assert.equal(await answers("q1,q2,Name\nA,C,Key\nA,A,a"), "a|q1|1 a|q2|0");
});

Deno.test("a refusal offers only the flag that makes sense of the file", async () => {
  const cases = [
    ["Name,q1,q2\na,1,0\nb,9,1", /--missing/, /--out-of|--key/],
    ["Name,q1,q2\na,2,0\nb,3,1", /--out-of/, /--missing|--key/],
    ["Name,q1,q2\na,A,C\nb,B,C", /--key/, /--out-of/],
    ["Name,q1,q2,Total\na,2,4,1\nb,3,1,0\nc,2,1,2", /--key/, /--out-of/],
    ["Name,q1,q2,q3,q4\na,2,4,1,5\nb,3,0,2,2\nc,2,1,4,3", /--key/, /--missing/],
    [
      "user,log,set,correct\n1,101,701,1\n1,102,702,0\n2,103,701,1",
      /--item-column/,
      /--key|--out-of/,
    ],
    ["Name,Attempts,Total points,Minutes\na,2,40,12\nb,1,35,9", /no columns/, /--out-of/],
  ];
  for (const [text, offered, withheld] of cases) {
    const message = await readResponses(text).catch(inFlags);
    assert.match(message, offered);
    assert.doesNotMatch(message, withheld);
  }
});

Deno.test("Moodle's skipped questions are counted, and wrong when asked", async () => {
  const file = fixture("reported/moodle-average-row-na.csv");
  assert.match(
    await warningsOf(file),
    /3 skipped questions in finished attempts, first at line 8.*--blank wrong/,
  );
  assert.deepEqual(countsOf(await readResponses(file, { blank: "wrong" })), [7, 3, 21, 10]);
});

Deno.test("a unit is added only to names that clash", async () => {
  const text = lines(
    "Anon Student Id,Problem Hierarchy,Problem Name,Step Name,First Attempt",
    ...["a,U1,P1,x,hint", "a,U2,P1,x,correct", "a,U2,P2,x,correct"],
  );
  assert.equal(await answers(text), "a|U1 / P1 / x|0 a|U2 / P1 / x|1 a|P2 / x|1");
});

Deno.test("sequences keep their skills and times, without padding or copies", async () => {
  const text = lines(
    "fold,uid,questions,concepts,responses,timestamps,selectmasks,is_repeat",
    '0,7,"1,1,1,-1","5,8,5,-1","0,0,1,-1","1000,1000,3000,-1","1,1,1,-1","0,1,0,-1"',
  );
  const { responses, q } = await readResponses(text, { overTime: true });
  assert.deepEqual([[...responses.correct], [...responses.time]], [[0, 1], [1, 3]]);
  assert.deepEqual(skillsByItem(q), { 1: ["5", "8"] });
  const three = String(fixture("reported/dkt-three-line.csv"));
  await refuses(
    readResponses(`${three}3\n14,27,31\n1,0`),
    /line 19: .*2 answers beside a list of 3/,
  );
  await refuses(readResponses(`${three}3\n14,27,31`), /line 19: the last student has 2 lines of 3/);
});

Deno.test("in strings of fixed width a space is a blank, and elsewhere lengths must agree", async () => {
  const text = `${fixture("reported/conquest-fixed-width.dat")}7          b d\n8           c\n`;
  assert.deepEqual(countsOf(await readResponses(text, { key: ["b", "c", "d"] })), [8, 3, 21, 13]);
  await refuses(
    readResponses("id,marks\na,101\nb,110\nc,111\nd,100\ne,11"),
    /line 6: "11" has 2 answers/,
  );
});

Deno.test("Parquet is read, and other programs' files are named with how to save them", async () => {
  const file = fixture("quiz.parquet");
  assert.deepEqual(countsOf(await readResponses(file)), [6, 4, 23, 11]);
  await refuses(readResponses(file.subarray(0, -20)), /Parquet file that is damaged/);
  await refuses(readResponses("$FL2@(#) IBM"), /SPSS file.*Export/);
  await refuses(readResponses("RDX3\nX\n"), /R data file.*write\.csv/);
});

Deno.test("a stray quote between tabs is text, and a quoted line end is not stray", async () => {
  const head = "student\titem\tcorrect\n";
  assert.equal(await answers(`${head}a\t"q1\t1\nb\tq1"\t0`), 'a|"q1|1 b|q1"|0');
  assert.equal(await answers(`${head}a\tq1\t1\nb\t"q1\t0\n`), 'a|q1|1 b|"q1|0');
  assert.equal(await answers(`${head}a\t"q\n1"\t1`), "a|q\n1|1");
  const { corpus } = await readCorpus(fixture("reported/sms-kaggle.csv"));
  assert.match(corpus.openings[3], /please, and bring jam/);
});

Deno.test("a file of answers is no Q-matrix", async () => {
  for (const name of ["moodle-grades.csv", "reported/msforms-answer-looks-binary.csv"]) {
    await refuses(readQMatrix(fixture(name)), /file of answers/);
  }
  await refuses(readQMatrix("Name,q1,q2\na,1,0\nb,0,1"), /file of answers/);
  assert.deepEqual((await readQMatrix('"",pb,id\nb1,1,0\nb2,0,1\nb3,1,1')).skills, ["pb", "id"]);
  assert.deepEqual((await readQMatrix("skill,q1,q2\nAdd,1,0\nSum,1,1")).skills, ["Add", "Sum"]);
});

Deno.test("columns to ignore are dropped from the listed items too", async () => {
  const options = { items: ["q1", "q2"], ignore: ["q2"] };
  assert.equal(await answers("Name,q1,q2\na,1,0", options), "a|q1|1");
});

Deno.test("the exports read the same when they are saved again", async () => {
  const counts = JSON.parse(fixture("reported/expected.json"));
  const savings = {
    semicolons: (text) => text.replace(/("[^"]*")|,/g, (_, quoted) => quoted ?? ";"),
    tabs: (text) => text.replace(/("[^"]*")|,/g, (_, quoted) => quoted ?? "\t"),
    capitals: (text) => text.toUpperCase(),
    title: (text) => `Botany results\r\n\r\n${text.replaceAll("\n", "\r\n")}`,
    utf16: (text) =>
      new Uint8Array(Uint16Array.from(`\ufeff${text}`, (one) => one.charCodeAt(0)).buffer),
  };
  for (const [name, expected] of Object.entries(counts)) {
    if (!expected.counts || expected.mayRefuse || !/\.csv$|six-line/.test(name)) continue;
    for (const [saving, save] of Object.entries(savings)) {
      const text = new TextDecoder().decode(fixture(`reported/${name}`)).replaceAll("\r", "");
      assert.deepEqual(
        countsOf(await readResponses(save(text))),
        expected.counts,
        `${name}, ${saving}`,
      );
    }
  }
});
