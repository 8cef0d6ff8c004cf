// From the names that users type to positions in a model.
import { positionsIn } from "../attempts/views/records.ts";
import { type Notice, notice } from "../notices/notice.ts";
import { InputError } from "../text/errors.ts";
import { counted, listed, quoted } from "../text/wording.ts";
import { needAnswers } from "./answer-summary.ts";
import type { SkillModel } from "./model.ts";

export function findStudent(model: SkillModel, id: string): number {
  needAnswers(model, `Looking up ${quoted(String(id))}`);
  return find("student", model.responses.studentIds, id);
}

export function findItem({ responses }: SkillModel, id: string): number {
  return find("item", responses.itemIds, id);
}

export function findSkill({ skills }: SkillModel, name: string): number {
  return find("skill", skills, name);
}

function find(noun: string, known: readonly string[], id: string): number {
  const [position] = positionsIn(known, [String(id)]);
  if (position >= 0) return position;
  throw new InputError(
    `The model has no ${noun} ${quoted(String(id))}. It has ${listed(known)}.${
      nearMisses(known, [String(id)])
    }`,
  );
}

/** A warning about those of `ids` that the model lacks, if any. `consequence` ends its sentence. */
export function unknownIds(
  noun: string,
  known: readonly string[],
  ids: readonly string[],
  consequence: string,
): Notice[] {
  const positions = positionsIn(known, ids);
  const unknown = ids.filter((_, at) => positions[at] < 0);
  if (unknown.length === 0) return [];
  const message =
    `The model does not know ${counted(unknown.length, noun)} (${listed(unknown)}), ` +
    `${consequence}.${nearMisses(known, unknown)}`;
  return [notice(`unknown-${noun}s`, "warning", message, { [`${noun}s`]: unknown })];
}

/** A spreadsheet drops leading zeros and adds ".0", and people change case and spacing. */
function nearMisses(known: readonly string[], strangers: readonly string[]): string {
  const plain = (id: string): string =>
    id.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(/\.0+$/, "").replace(
      /(?<!\d)0+(?=\d)/g,
      "",
    );
  const byPlainForm = new Map(known.map((id) => [plain(id), id]));
  const near = strangers.filter((id) => byPlainForm.has(plain(id)));
  if (near.length === 0) return "";
  const others = near.length > 1
    ? `, and likewise for ${(near.length - 1).toLocaleString("en")} more`
    : "";
  return ` It has ${quoted(byPlainForm.get(plain(near[0]))!)} but not ${
    quoted(near[0])
  }${others}: ` +
    "ids must match exactly, with their leading zeros, letter case and spaces.";
}
