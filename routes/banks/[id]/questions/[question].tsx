import type { JSX } from "preact";
import { QuestionCard } from "../../../../components/banks/QuestionCard.tsx";
import { BANK_STYLES } from "../../../../components/banks/styles.ts";
import { DeleteQuestion } from "../../../../islands/banks/ManageBank.tsx";
import QuestionEditor from "../../../../islands/banks/QuestionEditor.tsx";
import { shownQuestion } from "../../../../lib/server/banks/preview.ts";
import {
  type BankView,
  bankView,
  pageOf,
  questionView,
} from "../../../../lib/server/banks/views.ts";
import type { Handlers, PageProps } from "../../../../lib/server/context.ts";
import type { QuestionRecord } from "../../../../lib/server/store/banks.ts";

const MOST_EARLIER = 10;

interface Data {
  readonly bank: BankView;
  readonly record?: QuestionRecord;
  readonly back: string;
}

export const handler: Handlers<Data> = {
  GET({ state, params }) {
    const { classroom } = state.services;
    const bank = bankView(classroom, classroom.banks.own(params.id));
    const record = params.question === "new"
      ? undefined
      : classroom.banks.question(bank.id, params.question);
    const position = record ? classroom.banks.questionsOf(bank.id).indexOf(record) : bank.size;
    const back = `${bank.address}?page=${pageOf(position)}${record ? `#${record.id}` : ""}`;
    state.title = record ? "Edit a question" : "Add a question";
    state.styles = BANK_STYLES;
    return { data: { bank, record, back } };
  },
};

export default function QuestionPage(
  { data: { bank, record, back }, state }: PageProps<Data>,
): JSX.Element {
  const { banks } = state.services.classroom;
  const earlier = (record?.versions ?? []).map((question, at) => ({ question, version: at + 1 }))
    .slice(-1 - MOST_EARLIER, -1).reverse();
  return (
    <>
      <header class="page-header">
        <div>
          <p class="eyebrow">
            <a href={bank.address}>{bank.name}</a>
          </p>
          <h1>{state.title}</h1>
        </div>
        {record && <DeleteQuestion bank={bank.id} id={record.id} />}
      </header>
      <QuestionEditor bank={bank} saved={record ? questionView(record) : null} back={back} />
      {earlier.length > 0 && (
        <section class="stack">
          <h2>Earlier versions</h2>
          {earlier.map(({ question, version }) => (
            <QuestionCard
              key={version}
              shown={shownQuestion(question, banks.typeset(record!.id, version))}
            >
              <small>Version {version}</small>
            </QuestionCard>
          ))}
        </section>
      )}
    </>
  );
}
