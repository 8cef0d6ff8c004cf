import { type CsvCell, toCsv } from "../../../tables/csv-writer.ts";
import { writeTolerance } from "../../kinds/number/numbers.ts";
import { KINDS } from "../../kinds/registry.ts";
import { pictureUses } from "../../pictures.ts";
import type { KnownAnswer, Question } from "../../question.ts";

type Cells = [heading: string, cell: CsvCell][];

/** With the columns that these questions need. */
export function toSheet(questions: readonly Question[]): string {
  const most = (count: (question: Question) => number): number =>
    Math.max(1, ...questions.map(count));
  const answers = ({ answers }: Question, right: boolean): KnownAnswer[] =>
    answers.filter((answer) => answer.right === right);
  const [keys, wrong] = [true, false].map((right) => most((one) => answers(one, right).length));
  const hints = most(({ hints }) => hints.length);
  const rows = questions.map((question): Cells => [
    ["type", question.kind],
    ["title", question.title],
    ["passage", question.passage],
    ["question", question.text],
    ["skills", question.skills.join("; ")],
    ...several(
      keys,
      (at) => cellsOf(at ? `answer ${at + 1}` : "answer", answers(question, true)[at]),
    ),
    ...several(wrong, (at) => cellsOf(`wrong ${at + 1}`, answers(question, false)[at])),
    ["feedback", question.feedback],
    ...several(hints, (at) => [[`hint ${at + 1}`, question.hints[at]]]),
    ["solution", question.solution],
    ["require form", question.requireForm && "yes"],
    ["answer order", orderOf(question)],
    ["not exported", droppedBySheet([question]).join(" ")],
  ]);
  const used = (rows[0] ?? []).flatMap((_, at) => rows.some((row) => row[at][1]) ? at : []);
  const table = rows.map((row) => used.map((at) => row[at][1]));
  return toCsv([used.map((at) => rows[0][at][0]), ...table], { byteOrderMark: true });
}

export function droppedBySheet(questions: readonly Question[]): string[] {
  const hasPictures = questions.some((question) => pictureUses(question).length > 0);
  return hasPictures ? ["Pictures are named, but are not in the file."] : [];
}

/** Where each answer stood, unless the right ones came first or the kind fixes their order. */
function orderOf({ kind, answers }: Question): string {
  const listed = answers.toSorted((a, b) => Number(b.right) - Number(a.right));
  const isKept = KINDS[kind].editor.fixed || listed.every((answer, at) => answer === answers[at]);
  return isKept ? "" : listed.map((answer) => answers.indexOf(answer) + 1).join(" ");
}

function several(count: number, cellsAt: (at: number) => Cells): Cells {
  return Array.from({ length: count }, (_, at) => cellsAt(at)).flat();
}

function cellsOf(heading: string, answer?: KnownAnswer): Cells {
  return [
    [heading, answer?.text],
    [`${heading} tolerance`, answer && writeTolerance(answer)],
    [`${heading} feedback`, answer?.feedback],
  ];
}
