// The one rule for a wrong key in practice, whether in a log or in a class under way.
import { doubt, type Finding, finding } from "../diagnostics/finding.ts";
import { criticalZ } from "../diagnostics/significance.ts";

const FEWEST_ANSWERS = 12;
/** One in a hundred, on one side. */
const LEAST_Z = 2.33;

/**
 * A finding if first tries at an item go against the students' chances in its skills.
 * `tests` is the number of items that are checked.
 */
export function reversedItem(
  { id, correlation, answers }: { id: string; correlation: number | null; answers: number },
  tests: number,
  message: string,
): Finding | undefined {
  const z = -(correlation ?? 0) * Math.sqrt(answers - 1);
  if (answers < FEWEST_ANSWERS || !(z >= LEAST_Z && z >= criticalZ(tests / 10))) return undefined;
  return (z >= criticalZ(tests) ? finding : doubt)("wrong-key", { items: [id] }, message);
}
