// The review of a test: all that takes its students' posteriors, in one pass over them.
import { can } from "../models/methods.ts";
import type { TestModel } from "../models/model.ts";
import { itemErrors } from "../models/test/item-errors.ts";
import { totalMarks } from "../models/test/overall.ts";
import { noticed } from "../notices/notice.ts";
import { mendingNotices } from "./skill-map/changes.ts";
import { calibration } from "./calibration.ts";
import type { AboveCut } from "./cut.ts";
import { examine, gatherEvidence } from "./diagnostics/diagnose.ts";
import { residualsOf } from "./diagnostics/residuals.ts";
import { skillCorrelations, skillStatistics } from "./diagnostics/skills.ts";
import { correlationIntervals } from "./intervals/correlations.ts";
import { studentFit } from "./diagnostics/students.ts";
import { compareGroups } from "./groups/compare.ts";
import { aboveCut, mastery } from "./scores/mastery.ts";
import { ExpectedScores } from "./scores/shares.ts";
import { difficulties, MOST_PROFILE_SKILLS } from "./summaries.ts";
import type { AnalysisOptions, Review } from "./types.ts";

type Scores = ReturnType<Review["student"]>;

/** Of more groups than this, an item keeps those in which it differs most. */
const MOST_DIF_GROUPS = 20;

/** `wanted` has the skills of each student who will probably be asked about, to spare a draw. */
export function reviewTest(
  model: TestModel,
  sample: readonly number[],
  { cut }: AnalysisOptions,
  wanted: ReadonlyMap<number, readonly number[]>,
): Review {
  const errors = itemErrors(model, skillStatistics(model));
  const shares = new ExpectedScores(model);
  const chancesAbove = new Map<number, AboveCut>();
  const scores = new Map<number, Scores>();
  const residuals = residualsOf(model, sample, (student) => {
    errors?.add(student);
    shares.redraw(student);
    if (cut !== undefined) chancesAbove.set(student, aboveCut(model, shares, student, cut));
    if (wanted.has(student)) {
      scores.set(student, {
        ...shares.summary(wanted.get(student)!),
        ...cut !== undefined && { aboveCut: chancesAbove.get(student) },
      });
    }
  });
  const evidence = gatherEvidence(model, residuals);
  const { itemFits, studentFits, options, dif, raw } = evidence;
  const fitOf = new Map(sample.map((student, who) => [student, studentFits[who]]));
  const fullMarks = model.responses.fullMarks && totalMarks(model);
  const { length } = model.skills;
  const diagnosis = examine(model, residuals, evidence);
  return {
    ...diagnosis,
    ...noticed([...diagnosis.notices, ...mendingNotices(model)]),
    calibration: calibration(residuals),
    student: (student, skills) => ({
      ...fitOf.get(student),
      ...scores.get(student) ?? scoresOf(model, shares, student, skills, cut),
    }),
    item: (item) => ({
      needs: difficulties(model, errors, item),
      ...errors && { errors: errors.ofParameters(item) },
      ...itemFits[item],
      ...options[item].length > 0 && { options: options[item] },
      ...dif && {
        dif: dif[item].toSorted((a, b) => Math.abs(b.delta ?? 0) - Math.abs(a.delta ?? 0))
          .slice(0, MOST_DIF_GROUPS),
      },
    }),
    skill: (skill) => ({
      subscore: raw.subscores[skill],
      ...model.recurrence && { recurrence: model.recurrence[skill] },
    }),
    // One item's page has no use for these, and the groups take another pass.
    get parts() {
      return {
        alpha: raw.alpha,
        ...model.skillChoice && { skillChoice: model.skillChoice },
        ...fullMarks && { fullMarks },
        ...length > 1 && length <= MOST_PROFILE_SKILLS &&
          {
            correlations: skillCorrelations(model),
            ...can(model, "giveIntervals") && { correlationIntervals: correlationIntervals(model) },
          },
        ...dif && { groups: compareGroups(model, dif) },
        ...cut !== undefined && { mastery: mastery(model, cut, chancesAbove) },
      };
    },
  };
}

/** The part of a review that is about one student, which needs nobody else's answers. */
export function reviewStudent(
  model: TestModel,
  student: number,
  { cut }: AnalysisOptions,
): Pick<Review, "student"> {
  const fit = studentFit(residualsOf(model, [student]), 0);
  return {
    student: (_, skills) => ({
      ...fit,
      ...scoresOf(model, new ExpectedScores(model), student, skills, cut),
    }),
  };
}

function scoresOf(
  model: TestModel,
  shares: ExpectedScores,
  student: number,
  skills: readonly number[],
  cut?: number,
): Scores {
  return {
    ...shares.draw(student).summary(skills),
    ...cut !== undefined && { aboveCut: aboveCut(model, shares, student, cut) },
  };
}
