// Real tests from the R package CDM, since the ECPE's answers may not be shipped.
import type { QMatrix, Responses } from "../../lib/mod.ts";
import { responsesFrom } from "../../lib/mod.ts";
import { callPeer } from "./peer.ts";

export const CDM_SETS = ["fraction", "ecpe"] as const;

export interface CdmTest {
  /** Students and items are numbered as the rows and columns of CDM's table. */
  readonly responses: Responses;
  readonly q: QMatrix;
  /** items × skills, 0 or 1 */
  readonly qRows: number[][];
}

export async function loadCdmTest(set: string): Promise<CdmTest> {
  const { answers, q } = await callPeer<Record<"answers" | "q", number[][]>>("cdm-data.R", { set });
  const responses = responsesFrom(
    answers.flatMap((row, student) =>
      row.map((correct, item) => ({ student: `s${student + 1}`, item: `i${item + 1}`, correct }))
    ),
  );
  const needs = q.map((row) => row.flatMap((needed, skill) => needed ? [skill] : []));
  const skills = q[0].map((_, skill) => `Skill ${skill + 1}`);
  return { responses, q: { itemIds: responses.itemIds, skills, needs }, qRows: q };
}

/** students × items, null where there is no answer. */
export function answerTable(responses: Responses): (number | null)[][] {
  const { studentIds, itemIds, student, item, correct } = responses;
  const table = studentIds.map(() => itemIds.map((): number | null => null));
  correct.forEach((outcome, at) => table[student[at]][item[at]] = outcome);
  return table;
}
