// A spreadsheet with a row for each question.

import { keyOf } from "../../../tables/headings.ts";
import type { Row } from "../../../tables/row.ts";
import type { Table } from "../../../tables/table.ts";
import { InputError } from "../../../text/errors.ts";
import { listed, quoted } from "../../../text/wording.ts";
import { checkCount } from "../../check.ts";
import { weighted } from "../../kinds/kind.ts";
import { readTolerance, spellingsOf } from "../../kinds/number/numbers.ts";
import { type Kind, KIND_IDS, KINDS } from "../../kinds/registry.ts";
import { BANK_LIMITS, type KnownAnswer, type Question } from "../../question.ts";
import type { Entry } from "../entries.ts";
import { type Column, columnsOf, type Role } from "./columns.ts";

/** Undefined if no row has the headings. */
export async function sheetEntries(table: Table, warnings: string[]): Promise<Entry[] | undefined> {
  const header = table.sample.find(({ cells }) => {
    const roles = columnsOf(cells).map(({ role }) => role);
    return roles.includes("text") && roles.includes("answer");
  });
  if (!header) return undefined;
  const columns = columnsOf(header.cells);
  const unused = header.cells.filter((cell, at) => cell && !columns.some((c) => c.position === at));
  if (unused.length > 0) warnings.push(`These columns are not used: ${listed(unused)}.`);
  const entries: Entry[] = [];
  await table.scan((row) => {
    if (row.line <= header.line) return;
    const read = (): Question => {
      if (row.isBlankFrom(header.cells.length)) return questionOf(row, columns);
      throw new InputError("It has more cells than there are headings. Is a comma unquoted?");
    };
    entries.push({ line: row.line, text: row.texts().filter(Boolean).join(" · "), read });
    checkCount(entries.length, "row", 2 * BANK_LIMITS.questions, `${table.name} has at least`);
  });
  return entries;
}

function questionOf(row: Row, columns: readonly Column[]): Question {
  const filled = columns.filter(({ position }) => row.text(position) !== "");
  const of = (role: Role): Column[] => filled.filter((c) => c.role === role && !c.detail);
  const texts = (role: Role): string[] => of(role).map(({ position }) => row.text(position));
  const detail = ({ role, label }: Column, wanted: Column["detail"]): string | undefined => {
    const found = filled.find((c) => c.role === role && c.label === label && c.detail === wanted);
    return found && row.text(found.position);
  };
  const [keys, options] = [texts("answer"), of("option")];
  if (keys.length === 0) throw new InputError("It has no answer.");
  const hasTolerance = filled.some(({ role, detail, position }) =>
    (detail ?? role) === "tolerance" && /[1-9]/.test(row.text(position))
  );
  const isChoice = options.length > 0 || (of("wrong").length > 0 && !hasTolerance);
  const named = texts("kind")[0];
  const picked = options.length > 0 ? keys.flatMap((key) => optionsNamed(key, options, row)) : keys;
  const kind = named
    ? kindNamed(named)
    : isChoice
    ? picked.length > 1 ? "multiple" : "choice"
    : kindOfKeys(keys, hasTolerance);
  const answerAt = (column: Column, right: boolean): KnownAnswer => {
    const text = row.text(column.position);
    const tolerance = detail(column, "tolerance") ?? texts("tolerance")[0] ?? "";
    return {
      text,
      right,
      feedback: detail(column, "feedback") ?? "",
      tolerance: KINDS[kind].editor.hasTolerance ? readTolerance(tolerance, text) : 0,
    };
  };
  let answers = [
    ...of("answer").map((column) => answerAt(column, true)),
    ...of("wrong").map((column) => answerAt(column, false)),
  ];
  if (options.length > 0) {
    answers = options.map((column) => answerAt(column, picked.some((one) => one === column)));
  }
  return {
    kind,
    title: texts("title")[0] ?? "",
    passage: texts("passage").join("\n"),
    text: texts("text").join("\n"),
    skills: texts("skills").flatMap((cell) => cell.split(/[;|\n]/)),
    answers: KINDS[kind].fromMoodle(inOrder(answers, texts("order")[0]).map(weighted)),
    requireForm: /^(yes|y|true|1|required|x)$/i.test(texts("form")[0] ?? ""),
    feedback: texts("feedback").join("\n"),
    hints: texts("hint"),
    solution: texts("solution").join("\n"),
  };
}

function kindOfKeys(keys: readonly string[], hasTolerance: boolean): Kind {
  if (/^(true|false)$/i.test(keys[0])) return "true-false";
  return hasTolerance || keys.every((key) => spellingsOf(key).length > 0) ? "number" : "short";
}

function kindNamed(name: string): Kind {
  const found = KIND_IDS.find((id) => KINDS[id].names.includes(keyOf(name)));
  if (found) return found;
  const kinds = listed(KIND_IDS);
  throw new InputError(`The type ${quoted(name)} is not supported. The types are ${kinds}.`);
}

/** The export lists right answers first, and says here where each one stood. */
function inOrder(answers: KnownAnswer[], cell = ""): KnownAnswer[] {
  const places = cell.split(" ").map(Number);
  if (places.length !== answers.length) return answers;
  return answers.toSorted((a, b) => places[answers.indexOf(a)] - places[answers.indexOf(b)]);
}

/** A key is an option's text, the letter or number in its heading, or a list such as `A, C`. */
function optionsNamed(key: string, options: readonly Column[], row: Row): Column[] {
  const lower = key.toLowerCase();
  const byText = options.find(({ position }) => row.text(position) === key) ??
    options.find(({ position }) => row.text(position).toLowerCase() === lower);
  const byLabel = options.find(({ label }) => label === lower);
  if (byText && byLabel && byText !== byLabel) {
    throw new InputError(
      `The answer ${quoted(key)} is one option's text and another's heading. ` +
        'Use the columns "answer" and "wrong" instead.',
    );
  }
  const found = byText ?? byLabel;
  if (found) return [found];
  const several = lower.split(/[\s,;]+/).map((one) => options.find(({ label }) => label === one));
  if (several.every((one) => one !== undefined)) return several;
  throw new InputError(`The answer ${quoted(key)} is not one of the options.`);
}
