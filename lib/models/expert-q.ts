import { findInList, type Items } from "../attempts/term/item-names.ts";
import type { Attempts, QMatrix } from "../attempts/types.ts";
import { positionsIn } from "../attempts/views/records.ts";
import { notice, type Noticed, noticed } from "../notices/notice.ts";
import { InputError } from "../text/errors.ts";
import { say, sentences, skillList } from "../text/message.ts";
import { counted, listed } from "../text/wording.ts";

const FALLBACK_SKILL = "Other";

/** Puts a Q-matrix in the order of `itemIds`. The few items that it gives no skill share one. */
export function matchQMatrix(
  q: QMatrix,
  itemIds: readonly string[],
  { studentIds = [], item, quiz, quizIds }: Partial<Attempts> = {},
): { q: QMatrix } & Noticed {
  const namesakes = positionsIn(studentIds, q.skills).filter((student) => student >= 0).length;
  if (namesakes > 1 && namesakes >= 0.9 * Math.max(q.skills.length, studentIds.length)) {
    throw new InputError(
      `The Q-matrix's skills (${
        listed(q.skills)
      }) are the students, so it seems to be the file of ` +
        "answers. A Q-matrix says which skills each item needs.",
    );
  }
  const rows = rowsFor(q, { itemIds, item, quiz, quizIds });
  const needs = Array.from(rows, (row) => [...new Set(q.needs[row] ?? [])].sort((a, b) => a - b));
  needs.forEach((skills, item) => {
    if (skills.some((skill) => q.skills[skill] === undefined)) {
      throw new InputError(
        `The Q-matrix gives item "${itemIds[item]}" a skill that it does not list.`,
      );
    }
  });
  const absent = itemIds.filter((_, item) => rows[item] < 0);
  const unskilled = itemIds.filter((_, item) => needs[item].length === 0);
  const answered = new Set(rows);
  const unanswered = q.itemIds.filter((_, row) => !answered.has(row));

  // Strays on both sides point to ids that are spelt differently, which no fallback would mend.
  const misspelt = Math.min(absent.length, unanswered.length) > itemIds.length / 5;
  if (misspelt || absent.length > Math.max(1, itemIds.length / 3)) {
    const others = unanswered.length > 0
      ? `, and lists ${listed(unanswered)}, which nobody answered`
      : "";
    throw new InputError(
      `The Q-matrix's items do not match the answers': it lacks ${absent.length} of ` +
        `${itemIds.length} (${listed(absent)})${others}. Use the same item ids in both.`,
    );
  }
  if (unskilled.length > itemIds.length / 2) {
    throw new InputError(
      `The Q-matrix gives no skill to ${unskilled.length} of ${itemIds.length} items ` +
        `(${listed(unskilled)}). Fill it in, or leave it out to have the skills learned.`,
    );
  }

  const skills = [...q.skills];
  const notices = [];
  if (unanswered.length > 0) {
    const message = `The Q-matrix lists ${counted(unanswered.length, "item")} that nobody ` +
      `answered: ${listed(unanswered)}.`;
    notices.push(notice("unanswered-q-items", "warning", message, { items: unanswered }));
  }
  if (unskilled.length > 0) {
    let name = FALLBACK_SKILL;
    while (skills.includes(name)) name += "*";
    const fallback = skills.push(name) - 1;
    for (const list of needs) if (list.length === 0) list.push(fallback);
    const text = sentences(
      `The Q-matrix gives no skill to ${counted(unskilled.length, "item")} (${listed(unskilled)}),`,
      say`so the fallback skill ${skillList([name])} stands in.`,
    );
    notices.push(notice("fallback-skill", "warning", text, { items: unskilled, skills: [name] }));
  }
  return { q: { itemIds, skills, needs }, ...noticed(notices) };
}

/** Each item's row, or -1. A Q-matrix may name an item by its quiz, and by its heading as it stands. */
function rowsFor(q: QMatrix, responses: Items): Int32Array {
  const rows = positionsIn(q.itemIds, responses.itemIds);
  if (!rows.includes(-1)) return rows;
  return Int32Array.from(
    findInList(q.itemIds, responses),
    (found) => new Set(found.map((row) => String(q.needs[row]))).size === 1 ? found[0] : -1,
  );
}
