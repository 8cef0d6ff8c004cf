import { doubtsAboutFit, uniformOutcome } from "../../models/cautions.ts";
import { needAnswers } from "../../models/answer-summary.ts";
import { can, isLearning } from "../../models/methods.ts";
import type { SkillModel, TestModel } from "../../models/model.ts";
import { type Notice, notice, type Noticed, noticed } from "../../notices/notice.ts";
import { neighbourNotice } from "../../models/test/runs.ts";
import { grouped } from "../../statistics/grouped.ts";
import { counted } from "../../text/wording.ts";
import { difByItem, type ItemDif } from "../groups/dif.ts";
import { hasGroups } from "../groups/members.ts";
import { sampled } from "../sampled.ts";
import { diagnoseLearning } from "../learning/findings.ts";
import { itemOptions } from "../options.ts";
import { type RawScores, rawScores } from "../reliability.ts";
import { difFindings, groupLimits } from "./dif.ts";
import { type Finding, finding, isFirm, splitByCertainty } from "./finding.ts";
import { FEWEST_ANSWERS, type ItemFit, itemFit } from "./item-fit.ts";
import { constantItems, itemFindings } from "./items.ts";
import { keyFindings, type OptionsByItem, unusedOptions } from "./options.ts";
import { FEWEST_SHARED, MOST_PAIRED_ITEMS, pairFindings } from "./pairs.ts";
import { qFindings } from "./q-entries.ts";
import { driftedItems, unlinkedGroups } from "./scale.ts";
import { SAMPLE_LIMITS, sampleStudents } from "./scoresheet.ts";
import { skillFindings, skillStatistics } from "./skills.ts";
import { studentFindings, type StudentFit, studentFit } from "./students.ts";
import { type Residuals, residualsOf } from "./residuals.ts";
import { describeReach } from "./verdict.ts";

/** Its notices are any doubts about the fit itself, and then what could not be checked, and why. */
export interface Diagnosis extends Noticed {
  /** Faults that are both sure and large enough to matter, most urgent first. */
  readonly findings: readonly Finding[];
  /** Signs of a fault that chance alone could have made. */
  readonly worthALook: readonly Finding[];
  /** What this much data could and could not have shown. */
  readonly verdict: string;
}

/** The statistics behind a diagnosis. */
export interface Evidence {
  readonly itemFits: readonly ItemFit[];
  /** In the order of `Residuals.students`. */
  readonly studentFits: readonly StudentFit[];
  readonly options: OptionsByItem;
  /** For each item, where there are groups. */
  readonly dif?: readonly ItemDif[][];
  readonly raw: RawScores;
}

/** What is wrong with the items, students and skills of a model, in plain words. */
export function diagnose(model: SkillModel): Diagnosis {
  return diagnoseWith(model, residualsOf);
}

/** The same, for a caller who has more to do with a test's residuals. */
export function diagnoseWith(
  model: SkillModel,
  residualsFor: (model: TestModel, sample: readonly number[]) => Residuals,
): Diagnosis {
  needAnswers(model, "A diagnosis");
  model = sampled(model);
  const sample = sampleStudents(model, SAMPLE_LIMITS);
  if (isLearning(model)) return withDoubts(model, diagnoseLearning(model, sample));
  const residuals = residualsFor(model, sample);
  return withDoubts(model, examine(model, residuals, gatherEvidence(model, residuals)));
}

/** Findings rest on the fit, so any doubt about it comes before them. */
function withDoubts<T extends Diagnosis>({ training }: SkillModel, diagnosis: T): T {
  return { ...diagnosis, ...noticed([...doubtsAboutFit(training), ...diagnosis.notices]) };
}

export function gatherEvidence(model: TestModel, residuals: Residuals): Evidence {
  return {
    itemFits: residuals.byItem.map((_, item) => itemFit(residuals, item)),
    studentFits: residuals.students.map((_, who) => studentFit(residuals, who)),
    options: residuals.byItem.map((_, item) => itemOptions(model, residuals, item)),
    ...hasGroups(model.responses) && { dif: difByItem(model) },
    raw: rawScores(model, residuals),
  };
}

export function examine(model: TestModel, residuals: Residuals, evidence: Evidence): Diagnosis {
  const { itemFits, studentFits, options, dif, raw } = evidence;
  const uniform = uniformOutcome(model.responses);
  if (uniform) {
    const findings = [finding("constant-item", { items: model.responses.itemIds }, uniform)];
    return { findings, ...noticed([]), worthALook: [], verdict: "Nothing else can be checked." };
  }
  const ofItems = onePerItem([
    ...keyFindings(model, residuals, options),
    ...driftedItems(model, residuals),
    ...itemFindings(model, residuals, itemFits, options),
  ]);
  const miskeyed = new Set(
    ofItems.filter(isFirm).flatMap(({ kind, items }) => kind === "wrong-key" ? items : []),
  );
  const { findings, worthALook } = splitByCertainty([
    ...unlinkedGroups(model),
    ...ofItems,
    ...dif ? difFindings(model, dif) : [],
    ...constantItems(model),
    ...model.neighbours ? [neighbourNotice(model.neighbours)] : [],
    ...pairFindings(model, residuals),
    ...unusedOptions(model, options, miskeyed),
    ...qFindings(model, residuals, miskeyed),
    ...skillFindings(model, skillStatistics(model), raw),
    ...studentFindings(model, residuals, studentFits),
  ]);
  const limits = [...limitsOf(model, residuals), ...dif ? groupLimits(model, dif) : []];
  return { findings, ...noticed(limits), worthALook, verdict: describeReach(residuals, itemFits) };
}

/** One fault shows in several ways. An item keeps the first firm account of it, or else the first. */
function onePerItem(all: readonly Finding[]): Finding[] {
  return [...grouped(all, ({ items }) => items[0]).values()]
    .map((own) => own.find(isFirm) ?? own[0]);
}

function limitsOf({ method, responses }: SkillModel, { students, byItem }: Residuals): Notice[] {
  const limits: Notice[] = [];
  const add = (kind: string, message: string): void =>
    void limits.push(notice(kind, "warning", message));
  const all = responses.studentIds.length;
  if (students.length < all) {
    const sample = students.length.toLocaleString("en");
    add("sampled", `Fit was checked on a random ${sample} of the ${counted(all, "student")}.`);
  }
  const unchecked = byItem.filter(({ length }) => length < FEWEST_ANSWERS).length;
  if (unchecked > 0) {
    add(
      "unchecked-items",
      `The fit of ${counted(unchecked, "item")} went unchecked: ` +
        `that takes ${FEWEST_ANSWERS} answers to an item.`,
    );
  }
  if (byItem.filter(({ length }) => length >= FEWEST_SHARED).length > MOST_PAIRED_ITEMS) {
    add("sampled", `Pairs were checked among the ${MOST_PAIRED_ITEMS} most answered items.`);
  }
  if (!can({ method }, "giveIntervals")) {
    add(
      "overconfident",
      "The joint method is too sure of itself on short tests, which can pass for misfit. " +
        "Confirm findings with the marginal method.",
    );
  }
  return limits;
}
