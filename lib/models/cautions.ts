// What a user must hear about a fit before they trust it, whichever kind of model it is.
import type { Attempts, Responses } from "../attempts/types.ts";
import { type LinkedSet, unlinkedSets } from "../attempts/views/linked-sets.ts";
import { type Notice, notice } from "../notices/notice.ts";
import { say, sentences, setting } from "../text/message.ts";
import { counted, listed, percent, quoted } from "../text/wording.ts";
import type { FitOptions } from "./fit-options.ts";
import { can, DEFAULT_METHOD, isLearning } from "./methods.ts";
import type { AnchorTest, TrainingSummary } from "./model.ts";

/** With fewer students, a pass rate near one half is uncertain by more than ±18 points. */
const FEW_STUDENTS = 20;
const MOST_SETS_NAMED = 3;

export const OUTDATED =
  "An earlier release fitted this model. It predicts as it did, but its levels " +
  "can lag behind a student's answers. A refit will give better levels.";

const NOT_CONVERGED =
  "The fit had not converged when it reached its limit of epochs. Allow it more.";

/** The one thing to say of answers that are all right or all wrong. */
export function uniformOutcome({ correct, credit }: Attempts): string | undefined {
  const outcomes: Uint8Array | Float32Array = credit ?? correct;
  if (outcomes.some((outcome) => outcome !== outcomes[0])) return undefined;
  const what = outcomes[0] === 1
    ? "is right"
    : outcomes[0] === 0
    ? "is wrong"
    : "has the same mark";
  return `Every answer ${what}, so nothing tells students, items or skills apart. ` +
    "If that is a surprise, check which column was read as the outcome, and the key.";
}

export function doubtsAboutFit(
  { heldOut, converged, outdated }: Pick<TrainingSummary, "heldOut" | "converged" | "outdated">,
): Notice[] {
  const doubts = [];
  if (heldOut && heldOut.logLoss > heldOut.itemMeansLogLoss) {
    const [own, plain] = [heldOut.logLoss, heldOut.itemMeansLogLoss].map((loss) => loss.toFixed(3));
    const message = "This fit predicts held-out answers worse than item means alone " +
      `(log loss ${own} against ${plain}), so do not rely on its levels or its skills.`;
    doubts.push(notice("poor-fit", "critical", message));
  }
  if (!converged) doubts.push(notice("not-converged", "critical", NOT_CONVERGED));
  if (outdated) doubts.push(notice("outdated", "critical", OUTDATED));
  return doubts;
}

export function doubtsAboutAnswers(responses: Responses, anchor?: AnchorTest): Notice[] {
  const students = responses.studentIds.length;
  const unlinked = describeUnlinked(responses, unlinkedSets(responses, anchor?.fixedItems));
  return [
    ...unlinked ? [notice("unlinked-groups", "critical", unlinked)] : [],
    ...students < FEW_STUDENTS && !anchor
      ? [notice("few-students", "warning", tooFew(students))]
      : [],
  ];
}

function tooFew(students: number): string {
  return `With only ${counted(students, "student")}, there is too little data to be sure of ` +
    "the items' difficulties, or of which skills there are. Take them as a rough guide.";
}

/** A fit takes each set to be as strong as the others, and puts the difference down to the items. */
export function describeUnlinked(
  { itemIds }: Responses,
  sets: readonly LinkedSet[],
): string | undefined {
  if (sets.length === 0) return undefined;
  const named = sets.slice(0, MOST_SETS_NAMED).map(({ students, item, answers, right }) =>
    `${counted(students.length, "student")} with item ${quoted(itemIds[item])}, ${
      percent(right / answers)
    } right`
  );
  return `The students fall into ${sets.length.toLocaleString("en")} groups that share no items ` +
    `(${named.join("; ")}${
      sets.length > named.length ? "; …" : ""
    }). The answers cannot show whether one group ` +
    "is stronger or its items are easier, so compare levels and scores only within a group.";
}

/** What was given that this kind of model does not use. */
export function unusedData({ credit, repeatsLeftOut }: Attempts, options: FitOptions): Notice[] {
  const method = `The ${options.method ?? DEFAULT_METHOD} method`;
  const notices = [];
  if (credit && !can(options, "useMarks")) {
    const remedy = say`Set another pass mark with ${setting("pass")}.`;
    notices.push(
      notice("marks-unused", "warning", say`${method} counts only full marks as right. ${remedy}`),
    );
  }
  if (repeatsLeftOut && isLearning(options)) {
    const text = sentences(
      `${method} learns from repeated answers, and ${repeatsLeftOut.toLocaleString("en")} of them`,
      say`were left out in reading. Read with ${setting("attempt", "all")}.`,
    );
    notices.push(notice("repeats-unused", "critical", text));
  }
  return notices;
}

export function constantItems({ itemIds, item, correct, credit }: Attempts): Notice[] {
  // Bit 0: somebody failed it. Bit 1: somebody passed it. A part of the marks is some of both.
  const seen = new Uint8Array(itemIds.length);
  for (let at = 0, varied = 0; at < item.length && varied < seen.length; at++) {
    if (seen[item[at]] === 3) continue;
    seen[item[at]] |= credit?.[at] && !correct[at] ? 3 : 1 << correct[at];
    if (seen[item[at]] === 3) varied++;
  }
  return ([[2, "passed"], [1, "failed"]] as const).flatMap(([pattern, verb]) => {
    const ids = itemIds.filter((_, at) => seen[at] === pattern);
    if (ids.length === 0) return [];
    const message = `Everyone who answered ${verb} ${counted(ids.length, "item")}, ` +
      `which tells little about skills: ${listed(ids)}.`;
    return notice("constant-item", "warning", message, { items: ids });
  });
}
