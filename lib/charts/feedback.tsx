// A student's feedback as one printed page, in words that they can read without a teacher.
import type { VNode } from "preact";
import { strToU8, zipSync } from "fflate";
import type { Decision } from "../analysis/cut.ts";
import { isFarFromMarks, marksInWords } from "../analysis/scores/marks.ts";
import type { Measure } from "../analysis/summaries.ts";
import type { TableOptions } from "../analysis/tables/table.ts";
import type { QuizResult } from "../analysis/term.ts";
import { doubtsAboutFit } from "../models/cautions.ts";
import { chanceInWords } from "../models/learning/progress.ts";
import { findStudent } from "../models/lookup.ts";
import type { SkillModel } from "../models/model.ts";
import { type Feedback, feedbackFrom, type SkillFeedback } from "../practice/feedback.ts";
import { InputError } from "../text/errors.ts";
import { counted, percent, shortened } from "../text/wording.ts";
import { renderPage } from "./page.tsx";
import { interval } from "./report/format.ts";
import { type Column, DataTable, numberColumn } from "./table.tsx";

export interface SheetOptions extends TableOptions {
  readonly title?: string;
  /** The default is all of the model's. */
  readonly students?: readonly string[];
}

/** One page or archive is built in memory, so it takes no more sheets than this. */
const MOST_BUNDLED = 5000;
export const ZIP_FOLDER = "skillspace-feedback";
/** So many of the weakest skills and of the strongest fit on a page. */
const [MOST_WEAK, MOST_STRONG] = [6, 4];
const MOST_QUIZZES = 15;
const [LONGEST_NAME, LONGEST_QUESTION, MOST_EXAMPLES] = [60, 80, 4];

const VERDICTS: Record<SkillFeedback["verdict"], string> = {
  weak: "Needs work",
  fair: "Getting there",
  strong: "Strong",
  unclear: "Not clear yet",
  mastered: "Mastered",
  fading: "Time to review",
};

const RESULTS: Record<Decision, (cut: string) => string> = {
  "above": (cut) => `You are above the pass mark of ${cut}.`,
  "below": (cut) => `You are below the pass mark of ${cut}.`,
  "too close to call": (cut) =>
    `This test alone cannot say whether you are above the pass mark of ${cut}.`,
  "no decision": (cut) =>
    `Whether you reach the pass mark of ${cut} depends on questions that have no answer from you.`,
  "absent": () => "There are no answers from you.",
};

const STYLES = `
body { max-width: 48rem; }
main { margin-top: 2rem; }
.sheet + .sheet { margin-top: 4rem; padding-top: 3rem; border-top: 1px solid var(--line); }
.sheet h2 { margin: 0; padding: 0; border: 0; font-size: 1.75rem; }
.sheet h3 { margin-top: 1.5rem; }
.sheet .lead { margin: .5rem 0; color: var(--ink); font-size: 1.25rem; }
.sheet small { display: block; color: var(--muted); font-weight: 400; }
.sheet .weak, .sheet .fading { color: var(--warning); font-weight: 600; }
.sheet .strong, .sheet .mastered { color: var(--good); font-weight: 600; }
@media (max-width: 30rem) { .sheet th, .sheet td { padding-inline: .3rem; white-space: normal; } }
@media print {
  :root { font-size: 12px; }
  body, .sheet p, .sheet ol { max-width: none; line-height: 1.35; }
  .sheet th, .sheet td { padding-block: .25rem; }
  body > header { display: none; }
  main { margin: 0; }
  .sheet + .sheet { margin: 0; padding: 0; border: 0; break-before: page; }
}
@media screen { .sheet > .brand { display: none; } }
`;

/** Each student's sheet, made as it is read. */
function* eachFeedback(model: SkillModel, options: SheetOptions): Generator<Feedback> {
  const feedbackOf = feedbackFrom(model, options);
  const asked = options.students?.map((id) => findStudent(model, id));
  for (const student of new Set(asked ?? model.responses.studentIds.keys())) {
    yield feedbackOf(student);
  }
}

/** One file that prints as a page for each student. */
export function sheetsPage(model: SkillModel, options: SheetOptions): string {
  checkBundle(model, options);
  return page([...eachFeedback(model, options)], model, options);
}

/** A file for each student, under a name made from their id. */
export function* sheetFiles(
  model: SkillModel,
  options: SheetOptions,
): Generator<[name: string, html: string]> {
  const taken = new Set<string>();
  for (const feedback of eachFeedback(model, options)) {
    // Some file systems ignore letter case, and Windows reserves names such as CON.
    const stem = feedback.id.normalize().replace(/[^\p{L}\p{N}@_.-]+|^[.-]/gu, "_").slice(0, 60)
      .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "_$1");
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
    taken.add(name.toLowerCase());
    yield [`${name}.html`, page([feedback], model, options)];
  }
}

export function sheetsZip(model: SkillModel, options: SheetOptions): Uint8Array {
  checkBundle(model, options);
  const files = [...sheetFiles(model, options)].map((
    [name, html],
  ) => [`${ZIP_FOLDER}/${name}`, strToU8(html)]);
  return zipSync(Object.fromEntries(files));
}

function checkBundle(
  { responses }: SkillModel,
  { students = responses.studentIds }: SheetOptions,
): void {
  if (students.length <= MOST_BUNDLED) return;
  throw new InputError(
    `One file holds the sheets of at most ${counted(MOST_BUNDLED, "student")}, and there are ` +
      `${students.length.toLocaleString("en")}. The report command can write them to a folder.`,
  );
}

function page(
  all: readonly Feedback[],
  model: SkillModel,
  { title = "Feedback" }: SheetOptions,
): string {
  const isDoubtful = doubtsAboutFit(model.training).length > 0;
  return renderPage(
    { title, styles: STYLES },
    all.map((feedback) => <Sheet key={feedback.id} {...{ feedback, title, isDoubtful }} />),
  );
}

function Sheet(
  { feedback, title, isDoubtful }: { feedback: Feedback; title: string; isDoubtful: boolean },
): VNode {
  const { id, name, marks, skills, next, result, when } = feedback;
  const hasSkills = when ? skills.length > 0 : skills.length > 1;
  return (
    <article class="sheet">
      <p class="brand">{shortened(title, LONGEST_QUESTION)}</p>
      <h2>
        {shortened(name ?? id, LONGEST_NAME)} {name && <small>{shortened(id, LONGEST_NAME)}</small>}
      </h2>
      {marks.outOf === 0 ? <p class="lead">{RESULTS.absent("")}</p> : (
        <>
          <p class="lead">
            You earned <strong>{marksInWords(marks)}</strong>{" "}
            marks ({Math.floor(1000 * marks.earned / marks.outOf + 1e-6) / 10}%){when &&
              " in all your practice"}.{" "}
            {result && RESULTS[result.decision](`${+(100 * result.cut).toFixed(2)}%`)}
          </p>
          <p>{describeScore(feedback)}</p>
          {feedback.term && <p>{describeTerm(feedback.term)}</p>}
          {isDoubtful && (
            <p class="notice">The marks are exact, but the estimates on this sheet are rough.</p>
          )}
          {hasSkills && <Skills skills={skills} when={when} />}
          <h3>What to do next</h3>
          <p>{describeNext(feedback, hasSkills)}</p>
          {next.length > 0 && (
            <ol>
              {next.map(({ item, skill, marks }) => (
                <li key={item}>
                  <strong>{shortened(item, LONGEST_QUESTION)}</strong>
                  {skill && skills.length > 1 && ` (${shortened(skill, LONGEST_NAME)})`}
                  {marks?.isBlank && ": left blank"}
                  {marks && !marks.isBlank && (marks.outOf !== 1 || marks.earned > 0) &&
                    `: you earned ${marksInWords(marks)}`}
                </li>
              ))}
            </ol>
          )}
        </>
      )}
    </article>
  );
}

function describeTerm(term: readonly QuizResult[]): string {
  const quizzes = term.slice(-MOST_QUIZZES).map(({ quiz, marks }) =>
    `${shortened(quiz, 30)}: ${
      marks ? marksInWords({ earned: marks[0], outOf: marks[1] }) : "absent"
    }`
  );
  const absences = term.some(({ marks }) => !marks)
    ? " A quiz that you missed is not counted."
    : "";
  return `${term.length > MOST_QUIZZES ? "Your latest quizzes" : "By quiz"}, ${
    quizzes.join("; ")
  }.${absences}`;
}

function describeScore({ marks, overall, anchorScore, result }: Feedback): string {
  const about = (score: Measure): string =>
    `about ${percent(score.estimate)}${
      range(score, percent) && ` (probably ${range(score, percent)})`
    }`;

  return [
    marks.blank > 0 && `You left ${counted(marks.blank, "question")} blank, which earned no marks.`,
    marks.unsure > 0 &&
    `That leaves out ${counted(marks.unsure, "question")} with no answer from you.`,
    overall && !isFarFromMarks(overall, marks) &&
    `Luck plays a part in any test. Over many like it, you would average ${about(overall)}.`,
    anchorScore &&
    `On the earlier test that this one is matched to, you would score ${about(anchorScore)}.`,
    anchorScore && result && "The pass mark is set on that earlier test.",
  ].filter(Boolean).join(" ");
}

function Skills({ skills, when }: Pick<Feedback, "skills" | "when">): VNode {
  const shown = skills.filter((_, at) => at < MOST_WEAK || at >= skills.length - MOST_STRONG);
  const inWords = when ? chanceInWords : percent;
  const columns: Column<SkillFeedback>[] = [
    {
      heading: "Skill",
      cell: ({ skill, items }) => (
        <>
          {shortened(skill, LONGEST_NAME)}
          {items && (
            <small>
              As in {items.slice(0, MOST_EXAMPLES).map((id) => shortened(id, 20)).join(", ")}
            </small>
          )}
        </>
      ),
    },
    {
      heading: "How it is going",
      cell: ({ verdict, isSure }) => (
        <>
          <span class={verdict}>{VERDICTS[verdict]}</span>
          {!isSure && verdict !== "unclear" && ", probably"}
        </>
      ),
    },
    numberColumn("Your marks", ({ marks }) => marksInWords(marks)),
    numberColumn(
      "To expect",
      ({ chance }) => range(chance, inWords) || inWords(chance.estimate),
    ),
  ];
  return (
    <>
      <h3>Your skills{when && ` ${when}`}</h3>
      <DataTable label="Your skills" rows={shown} columns={columns} />
      <p class="muted">
        “To expect” is your likely score on more questions of that skill, judged from all your
        answers.
        {shown[0].chance.low !== null && " A wide range means that there is little to go on."}
        {shown.length < skills.length &&
          ` These are the weakest and strongest of your ${skills.length} skills.`}
      </p>
    </>
  );
}

/** Nothing, where there is no interval or its ends read the same. */
function range(measure: Measure, inWords: (share: number) => string): string {
  return inWords(measure.low ?? 0) === inWords(measure.high ?? 0) ? "" : interval(measure, inWords);
}

function describeNext({ skills, next, when }: Feedback, hasSkills: boolean): string {
  const first = skills.find(({ verdict }) => ["weak", "fading", "fair"].includes(verdict));
  const start = hasSkills && skills.length > 1 && first
    ? `${shortened(first.skill, LONGEST_NAME)} has the most room to grow. `
    : "";
  if (next.length === 0) {
    return when ? "Ask for more to practise." : "You lost no marks. Ask for something harder.";
  }
  return start +
    (when
      ? "Practise these questions next:"
      : "You lost marks on these questions, and can most easily win them back:");
}
