import type { SkillModel, TestModel } from "../../models/model.ts";
import { type ItemErrors, itemErrors } from "../../models/test/item-errors.ts";
import { drawStudent, posteriorOf } from "../../models/test/families.ts";
import { Random } from "../../statistics/random.ts";
import type { AboveCut } from "../cut.ts";
import { diagnoseWith, type Diagnosis } from "../diagnostics/diagnose.ts";
import { type Residuals, residualsOf } from "../diagnostics/residuals.ts";
import { SAMPLE_LIMITS, sampleStudents, takeScoresheet } from "../diagnostics/scoresheet.ts";
import { skillStatistics } from "../diagnostics/skills.ts";
import { type RawScores, rawScores } from "../reliability.ts";
import { aboveCut } from "../scores/mastery.ts";
import { ExpectedScores, type ShareSummary } from "../scores/shares.ts";

export const PLAUSIBLE_VALUES = 10;

/** All that tables take from one student's posterior. */
interface Drawn {
  readonly plausible: number[][];
  readonly summary: ShareSummary;
  readonly above?: AboveCut;
}

/** The costly passes over one model's students, each made once for all the tables that ask for it. */
export class TableCache {
  readonly #drawn = new Map<number, Drawn>();
  #scores?: ExpectedScores;
  #diagnosis?: Diagnosis;
  #sampled?: Residuals;
  #residuals?: Residuals;
  #rawScores?: RawScores;
  #errors?: ItemErrors;
  /** How many of `sampleStudents` the errors have taken in. */
  #studentsInErrors = 0;
  #chancesAbove?: Map<number, AboveCut>;

  /** `forAllTables` keeps what any table needs of each student whom the diagnosis draws. */
  constructor(private readonly cut?: number, private readonly forAllTables = false) {}

  diagnosis(model: SkillModel): Diagnosis {
    return this.#diagnosis ??= diagnoseWith(model, (test) => this.#sampledResiduals(test));
  }

  /** Of every student, in any order. */
  residuals(model: TestModel): Residuals {
    return this.#residuals ??=
      sampleStudents(model, SAMPLE_LIMITS).length === model.responses.studentIds.length
        ? this.#sampledResiduals(model)
        : residualsOf(model);
  }

  rawScores(model: TestModel): RawScores {
    return this.#rawScores ??= rawScores(
      model,
      this.#sampled ?? takeScoresheet(model, sampleStudents(model, SAMPLE_LIMITS)),
    );
  }

  errors(model: TestModel): ItemErrors | undefined {
    const errors = this.#errorsSoFar(model);
    for (const student of sampleStudents(model).slice(this.#studentsInErrors)) {
      this.#studentsInErrors++;
      if (!errors?.wants(student)) continue;
      drawStudent(model, student);
      errors.add(student);
    }
    return errors;
  }

  /** With chances on every skill, or on none. */
  summary(model: TestModel, student: number, bySkill = false): ShareSummary {
    return this.#drawn.get(student)?.summary ??
      this.#scoresOf(model).draw(student).summary(bySkill ? [...model.skills.keys()] : []);
  }

  /** For each skill. */
  plausibleValues(model: TestModel, student: number): number[][] {
    if (this.#drawn.has(student)) return this.#drawn.get(student)!.plausible;
    drawStudent(model, student);
    return pickDraws(model, student);
  }

  chancesAbove(model: TestModel): Map<number, AboveCut> {
    const above = (student: number): AboveCut =>
      this.#drawn.get(student)?.above ??
        aboveCut(model, this.#scoresOf(model).draw(student), student, this.cut!);
    return this.#chancesAbove ??= new Map(
      model.responses.studentIds.map((_, student) => [student, above(student)]),
    );
  }

  #errorsSoFar(model: TestModel): ItemErrors | undefined {
    return this.#errors ??= itemErrors(model, skillStatistics(model));
  }

  #scoresOf(model: TestModel): ExpectedScores {
    return this.#scores ??= new ExpectedScores(model);
  }

  #sampledResiduals(model: TestModel): Residuals {
    if (this.#sampled) return this.#sampled;
    const sample = sampleStudents(model, SAMPLE_LIMITS);
    return this.#sampled = residualsOf(model, sample, (student) => {
      if (!this.forAllTables) return;
      if (student === sample[this.#studentsInErrors]) {
        this.#studentsInErrors++;
        this.#errorsSoFar(model)?.add(student);
      }
      const plausible = pickDraws(model, student);
      const scores = this.#scoresOf(model).redraw(student);
      const summary = scores.summary([...model.skills.keys()]);
      const above = this.cut === undefined ? undefined : aboveCut(model, scores, student, this.cut);
      this.#drawn.set(student, { plausible, summary, above });
    });
  }
}

/** Students share the posterior's random numbers, so each picks draws of their own from it. */
function pickDraws(model: TestModel, student: number): number[][] {
  const [posterior, random] = [posteriorOf(model), new Random(model.training.seed, student)];
  const count = posterior.drawCount();
  const picks = Array.from({ length: PLAUSIBLE_VALUES }, () => random.below(count));
  return model.skills.map((_, skill) => Array.from(posterior.skillDraws(skill, picks)));
}
