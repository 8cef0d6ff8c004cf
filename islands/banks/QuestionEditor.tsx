import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { callApi } from "../../components/api.ts";
import { AddPicture } from "../../components/banks/AddPicture.tsx";
import { AnswerRows, blankAnswer, type DraftAnswer } from "../../components/banks/AnswerRows.tsx";
import { QuestionCard } from "../../components/banks/QuestionCard.tsx";
import { ErrorNotice } from "../../components/Notices.tsx";
import { goTo, useAction } from "../../components/use-action.ts";
import { useHistoryState } from "../../components/use-history-state.ts";
import { readTolerance, writeTolerance } from "../../lib/banks/kinds/number/numbers.ts";
import { type Kind, KINDS } from "../../lib/banks/kinds/registry.ts";
import type { KnownAnswer, Question } from "../../lib/banks/question.ts";
import { pictureMark } from "../../lib/banks/text/markup.ts";
import type { ShownQuestion } from "../../lib/server/banks/preview.ts";
import type { BankView, QuestionView } from "../../lib/server/banks/views.ts";
import type { Remarked } from "../../lib/server/classroom/classroom.ts";
import { listed } from "../../lib/text/wording.ts";

type Part = "title" | "passage" | "text" | "skills" | "feedback" | "hints" | "solution";
type Draft = Record<Part, string> & { kind: Kind; answers: DraftAnswer[]; requireForm: boolean };
type Pictures = Record<string, string>;

interface Props {
  readonly bank: BankView;
  /** Null for a new question. */
  readonly saved: QuestionView | null;
  /** Where saving leads. */
  readonly back: string;
}

export default function QuestionEditor({ bank, saved, back }: Props): JSX.Element {
  const [draft, setDraft] = useHistoryState(`draft ${saved?.version}`, draftOf(saved?.question));
  const [shown, setShown] = useState<ShownQuestion & { pictures: Pictures }>();
  // Too large for the history's state. After a reload, saving says which to add again.
  const [pictures, setPictures] = useState<Pictures>({});
  const { busy, error, attempt, form } = useAction();

  function change(changes: Partial<Draft>): void {
    setDraft({ ...draft, ...changes });
    setShown(undefined);
  }

  async function save(): Promise<void> {
    const [path, question] = [`/banks/${bank.id}/questions`, { ...questionOf(draft), pictures }];
    if (!saved) {
      return void await callApi("POST", path, { questions: [question] }).then(() => goTo(back));
    }
    const edit = { question, version: saved.version };
    const { remarked } = await callApi<{ remarked: Remarked }>("PUT", `${path}/${saved.id}`, edit);
    await goTo(
      back.replace(
        "#",
        `&saved=${saved.id}&right=${remarked.nowRight}&wrong=${remarked.nowWrong}#`,
      ),
    );
  }

  function addPicture(base64: string, alt: string): void {
    const id = `new-${Date.now().toString(36)}`;
    setPictures({ ...pictures, [id]: base64 });
    change({ text: `${draft.text}\n${pictureMark({ id, alt })}`.trim() });
  }

  const preview = async (): Promise<void> =>
    setShown(await callApi("POST", "/banks/check", { ...questionOf(draft), pictures }));

  const field = (part: Part, label: string, note?: string): JSX.Element => (
    <div class="field">
      <label for={part}>{label}</label>
      <textarea
        id={part}
        rows={part === "title" || part === "skills" ? 1 : 3}
        value={draft[part]}
        required={part === "text"}
        onInput={(event) => change({ [part]: event.currentTarget.value })}
      />
      {note && <small>{note}</small>}
    </div>
  );

  const known = bank.skills.length > 0 ? ` This bank has ${listed(bank.skills)}.` : "";
  return (
    <form class="card stack editor" {...form(save)}>
      <label class="field">
        Kind
        <select
          value={draft.kind}
          onChange={({ currentTarget }) => change(ofKind(draft, currentTarget.value as Kind))}
        >
          {Object.entries(KINDS).map(([kind, { label }]) => (
            <option key={kind} value={kind}>{label}</option>
          ))}
        </select>
      </label>
      {field("text", "Question", "Plain text. Put formulas in TeX between dollar signs: $x^2$.")}
      <AddPicture onAdd={addPicture} />
      <AnswerRows
        kind={draft.kind}
        answers={draft.answers}
        onChange={(answers) => change({ answers })}
      />
      {KINDS[draft.kind].editor.form && (
        <label class="choice">
          <input
            type="checkbox"
            checked={draft.requireForm}
            onChange={({ currentTarget }) => change({ requireForm: currentTarget.checked })}
          />
          {KINDS[draft.kind].editor.form}
        </label>
      )}
      {field("skills", "Skills", `Put ; between them.${known}`)}
      {field("title", "Title", "Optional. Lists show it in place of the question’s first words.")}
      {field("passage", "Passage", "Optional. A reading or an instruction, shown above it.")}
      {field("feedback", "Feedback on any other wrong answer")}
      {field("hints", "Hints", "One on each line.")}
      {field("solution", "Solution")}
      {shown && <QuestionCard shown={shown} pictures={shown.pictures} />}
      <ErrorNotice message={error} />
      <p class="cluster">
        <button type="submit" class="primary" disabled={busy}>Save</button>
        <button type="button" disabled={busy} onClick={() => attempt(preview)}>Preview</button>
        {saved && (
          <small>
            Saving makes version{" "}
            {saved.version + 1}. If its wording stays the same, past answers are marked again by its
            key.
          </small>
        )}
      </p>
    </form>
  );
}

function draftOf(question?: Question): Draft {
  const { kind = "choice", title = "", text = "", feedback = "", solution = "" } = question ?? {};
  return {
    ...{ kind, title, text, feedback, solution },
    passage: question?.passage ?? "",
    requireForm: question?.requireForm ?? false,
    skills: question?.skills.join("; ") ?? "",
    hints: question?.hints.map((hint) => hint.replaceAll("\n", " ")).join("\n") ?? "",
    answers: question?.answers.map(draftAnswer) ?? [true, false, false].map(blankAnswer),
  };
}

function draftAnswer(answer: KnownAnswer): DraftAnswer {
  return { ...answer, tolerance: writeTolerance(answer) };
}

function ofKind({ kind: before, answers }: Draft, kind: Kind): Partial<Draft> {
  const { fixed } = KINDS[kind].editor;
  if (fixed) {
    return { kind, answers: fixed.map((text, at) => ({ ...blankAnswer(at === 0), text })) };
  }
  return { kind, answers: KINDS[before].editor.fixed ? draftOf().answers : answers };
}

function questionOf(draft: Draft): Question {
  const answers = draft.answers.filter(({ text, feedback }) => (text + feedback).trim()).map((
    answer,
  ) => ({
    ...answer,
    tolerance: KINDS[draft.kind].editor.hasTolerance
      ? readTolerance(answer.tolerance.trim(), answer.text.trim())
      : 0,
  }));
  return { ...draft, answers, skills: draft.skills.split(/[;\n]/), hints: draft.hints.split("\n") };
}
