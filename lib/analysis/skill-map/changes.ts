// The changes to a model's map, made or proposed, by name and in words.
import { gainOverOneSkill, proposedChanges } from "../../maps/check-model.ts";
import { drawSample, hasEnoughStudents } from "../../maps/sample.ts";
import { isWorthwhile } from "../../maps/trial.ts";
import type { ChangeList, LossGain, TestedChange } from "../../models/map-record.ts";
import { isLearning } from "../../models/methods.ts";
import type { LearningModel, SkillModel } from "../../models/model.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { counted, listed } from "../../text/wording.ts";
import { doubt, type Finding, finding, type FindingKind } from "../diagnostics/finding.ts";
import { describeOrigin } from "./origin.ts";

/** A map is surely no help once a gain this large in log loss is ruled out. */
const WORTHWHILE = 0.001;
/** About 20 of these confirm. With fewer, the error of a change's gain is itself too rough. */
const FEWEST_FOR_FIRM = 75;

const FINDINGS: Record<TestedChange["kind"], FindingKind> = {
  merge: "skills-to-merge",
  split: "skill-to-split",
  move: "item-to-move",
  place: "item-to-move",
  link: "item-to-link",
  unlink: "item-to-move",
};

export type Changes = ChangeList & { readonly isApplied: boolean };

/** Those that `refine` tried, or else those that the answers suggest for a log's given map. */
export function changesOf(model: SkillModel): Changes | undefined {
  if (model.map?.mending) return model.map.mending;
  const list = isLearning(model) && !model.map?.found ? proposedChanges(model) : undefined;
  return list && { ...list, isApplied: false };
}

/** What the change does, as an instruction. */
export function describeChange(
  { kind, basis, from, to, items }: TestedChange,
  { skills }: Pick<ChangeList, "skills">,
  itemIds: readonly string[],
): string {
  const [left, joined] = [from, to].map((some) => listed(some.map((skill) => skills[skill])));
  const named = listed(items.map((item) => itemIds[item]));
  if (kind === "merge") return `Merge ${left} into ${joined}.`;
  if (kind === "link") return `Link ${named} to ${joined} as well.`;
  if (kind === "unlink") return `Take ${left} off ${named}.`;
  if (kind !== "split") return `Move ${named} from ${left} to ${joined}.`;
  const why = basis === "order" ? "are practised apart" : "go together";
  return `Split ${left} in ${to.length + 1}: ${named} ${why}.`;
}

/** Whether the confirming students alone make the case for a change. */
export function isConvincing(evidence: LossGain, { responses }: SkillModel): boolean {
  return isWorthwhile(evidence) &&
    responses.studentIds.length >= FEWEST_FOR_FIRM;
}

export function describeEvidence({ gain, error, answers }: LossGain): string {
  return `The log loss falls by ${gain.toFixed(4)} ± ${error.toFixed(4)} on ${
    counted(answers, "held-out answer")
  } that it bears on.`;
}

/** What `refine` did to a test's Q-matrix, which has no page of its own. */
export function mendingNotices(model: SkillModel): Notice[] {
  const mending = model.map?.mending;
  const made = mending?.isApplied ? mending.changes : [];
  const changes = made.map((change) => describeChange(change, mending!, model.responses.itemIds));
  return mending
    ? [notice("map-mended", "info", [...describeOrigin(model), ...changes].join(" "))]
    : [];
}

export function mapFindings(model: LearningModel): Finding[] {
  if (model.map?.found) return [];
  const list = changesOf(model);
  const { itemIds } = model.responses;
  const open = list && !list.isApplied ? list.changes : [];
  return [
    ...noBetterThanNone(model),
    ...open.map((change) => {
      const { kind, from, to, items, evidence } = change;
      const about = {
        skills: (kind === "split" ? from : [...from, ...to]).map((skill) => list!.skills[skill]),
        items: kind === "merge" ? [] : items.map((item) => itemIds[item]),
      };
      // What the tracer has tried and not confirmed is a doubt at most.
      const isSure = isConvincing(evidence, model) && !model.map?.mending;
      const message = `${describeChange(change, list!, itemIds)} ${describeEvidence(evidence)}`;
      return (isSure ? finding : doubt)(FINDINGS[kind], about, message);
    }),
  ];
}

/** A sentence, with a space before it, on what the check of a given map could do. */
export function mapReach({ map, responses, training, skills }: LearningModel): string {
  if (map?.found || map?.mending) return "";
  return hasEnoughStudents(drawSample(responses, training.seed, skills.length))
    ? " The skill map was checked too, and nothing in it was changed. To have it mended, fit again and refine it."
    : " The skill map was not checked, which takes about 30 students.";
}

function noBetterThanNone(model: LearningModel): Finding[] {
  const evidence = model.skills.length > 1 ? gainOverOneSkill(model) : undefined;
  if (!evidence || evidence.isClear) return [];
  const { gain, error, answers } = evidence;
  const message = `The map of ${counted(model.skills.length, "skill")} predicts no better than ` +
    `none: on ${
      counted(answers, "answer")
    }, it lowers the log loss of one skill for all items by ` +
    `${Math.max(0, gain).toFixed(4)} ± ${error.toFixed(4)}.`;
  return [(gain + 2 * error < WORTHWHILE ? finding : doubt)("map-no-better", {}, message)];
}
