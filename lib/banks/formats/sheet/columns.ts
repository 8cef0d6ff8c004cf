// What the headings of a spreadsheet of questions mean.

import { keyOf, words } from "../../../tables/headings.ts";

const NAMES = {
  text: words("question questiontext text stem prompt"),
  passage: words("passage instruction instructions reading"),
  title: words("title name questionname questiontitle"),
  kind: words("type kind questiontype"),
  skills: words("skill skills tag tags topic topics category"),
  answer: words("answer answers correct correctanswer rightanswer key answerkey correctoption"),
  wrong: words("wrong wronganswer incorrect incorrectanswer distractor"),
  option: words("option choice"),
  tolerance: words("tolerance margin"),
  feedback: words("feedback"),
  hint: words("hint hints"),
  solution: words("solution explanation workedsolution generalfeedback"),
  form: words("requireform"),
  order: words("answerorder"),
  dropped: words("notexported"),
};

export type Role = keyof typeof NAMES;

/** `Wrong 2 feedback` has the role `wrong`, the label `2` and the detail `feedback`. */
export interface Column {
  readonly position: number;
  readonly role: Role;
  readonly label: string;
  readonly detail?: "feedback" | "tolerance";
}

const ROLES = new Map(
  Object.entries(NAMES).flatMap(([role, names]) => names.map((name) => [name, role as Role])),
);
const NUMBERED: readonly Role[] = ["answer", "wrong", "option", "hint", "skills"];

/** The columns whose headings are known. */
export function columnsOf(headings: readonly string[]): Column[] {
  const columns = headings.flatMap((heading, position) => columnOf(keyOf(heading), position) ?? []);
  const hasKey = columns.some(({ role, label, detail }) => role === "answer" && !label && !detail);
  const first = columns.find(({ role, label }) => role === "answer" && /^[1a]$/.test(label));
  // Beside a key, "Answer 1", "Answer 2" and so on are what it chooses from.
  return columns.map((column) =>
    hasKey && first && column.role === "answer" && column.label
      ? { ...column, role: "option" }
      : column
  );
}

function columnOf(key: string, position: number): Column | undefined {
  if (ROLES.has(key)) return { position, role: ROLES.get(key)!, label: "" };
  const [, name, detail] = /^(.*?)(feedback|tolerance)?$/.exec(key)!;
  const [, stem, label = ""] = ROLES.has(name) ? [, name] : /^(.*?)(\d+|[a-j])?$/.exec(name)!;
  const role = stem === "" && /[a-j]/.test(label) ? "option" : ROLES.get(stem);
  if (!role || !NUMBERED.includes(role)) return undefined;
  return { position, role, label, detail: detail as Column["detail"] };
}
