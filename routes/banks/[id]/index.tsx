import { Fragment, type JSX } from "preact";
import { QuestionCard } from "../../../components/banks/QuestionCard.tsx";
import { BANK_STYLES } from "../../../components/banks/styles.ts";
import ImportQuestions from "../../../islands/banks/ImportQuestions.tsx";
import { BankActions } from "../../../islands/banks/ManageBank.tsx";
import { type ShownQuestion, shownQuestion } from "../../../lib/server/banks/preview.ts";
import {
  type BankView,
  bankView,
  type ExportView,
  exportViews,
  pageOf,
  QUESTIONS_A_PAGE,
} from "../../../lib/server/banks/views.ts";
import { mapInSlices } from "../../../lib/classroom/slices.ts";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";
import { counted, listed } from "../../../lib/text/wording.ts";

interface Data {
  readonly bank: BankView;
  readonly page: number;
  readonly questions: readonly { id: string; version: number; shown: ShownQuestion }[];
  readonly exports: readonly ExportView[];
}

export const handler: Handlers<Data> = {
  async GET(ctx) {
    const { classroom } = ctx.state.services;
    const bank = bankView(classroom, classroom.banks.own(ctx.params.id));
    const page = Number(ctx.url.searchParams.get("page")) || 1;
    const { banks } = classroom;
    const records = banks.questionsOf(bank.id).filter((_, at) => pageOf(at) === page);
    const questions = await mapInSlices(records, ({ id, versions }) => ({
      id,
      version: versions.length,
      shown: shownQuestion(versions.at(-1)!, banks.typeset(id, versions.length)),
    }));
    ctx.state.title = bank.name;
    ctx.state.styles = BANK_STYLES;
    return { data: { bank, page, questions, exports: exportViews(banks.latestOf(bank.id)) } };
  },
};

export default function BankPage(
  { data: { bank, page, questions, exports }, url }: PageProps<Data>,
): JSX.Element {
  const pages = Array.from({ length: pageOf(bank.size - 1) }, (_, at) => at + 1);
  return (
    <>
      <header class="page-header">
        <div>
          <p class="eyebrow">
            <a href="/banks">Question banks</a>
          </p>
          <h1>{bank.name}</h1>
          <p class="muted">
            {counted(bank.size, "question")} on {counted(bank.skills.length, "skill")}.{" "}
            {bank.classes.length > 0
              ? `Practised by ${listed(bank.classes)}.`
              : <a href={`/classes?bank=${bank.id}`}>Start a class on it</a>}
          </p>
        </div>
        <BankActions bank={bank} exports={exports} />
      </header>
      {exports.some(({ dropped }) => dropped.length > 0) && (
        <details>
          <summary>What the exports leave out</summary>
          <dl class="pairs">
            {exports.map(({ format, label, dropped }) => (
              <Fragment key={format}>
                <dt>{label}</dt>
                <dd>{dropped.join(" ") || "Nothing."}</dd>
              </Fragment>
            ))}
          </dl>
        </details>
      )}
      <p>
        <a class="button primary" href={`${bank.address}/questions/new`}>Add a question</a>
      </p>
      {pages.length > 1 && (
        <nav class="cluster" aria-label="Pages">
          {pages.map((number) => {
            const range = `${(number - 1) * QUESTIONS_A_PAGE + 1}–${
              Math.min(bank.size, number * QUESTIONS_A_PAGE)
            }`;
            return number === page
              ? <strong key={number} aria-current="page">{range}</strong>
              : <a key={number} href={`?page=${number}`}>{range}</a>;
          })}
        </nav>
      )}
      <div class="stack">
        {questions.map(({ id, version, shown }) => (
          <div key={id} id={id} class="stack">
            {url.searchParams.get("saved") === id && (
              <p class="notice success" role="status">{savedText(url.searchParams)}</p>
            )}
            <QuestionCard shown={shown}>
              <p class="cluster">
                {version > 1 && <small>Version {version}</small>}
                <a class="button small" href={`${bank.address}/questions/${id}`}>Edit</a>
              </p>
            </QuestionCard>
          </div>
        ))}
      </div>
      <ImportQuestions bank={bank.id} />
    </>
  );
}

function savedText(query: URLSearchParams): string {
  const [right, wrong] = ["right", "wrong"].map((name) => Number(query.get(name)) || 0);
  if (right + wrong === 0) return "Saved. No past answer changed its verdict.";
  return `Saved. ${
    counted(right + wrong, "answer")
  } changed: ${right} now right, and ${wrong} now wrong.`;
}
