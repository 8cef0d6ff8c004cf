import type { SkillModel, TestModel } from "../../models/model.ts";
import type { AboveCut } from "../cut.ts";
import { diagnose, type Diagnosis } from "../diagnostics/diagnose.ts";
import { type Residuals, residualsOf } from "../diagnostics/residuals.ts";
import { aboveCut } from "../scores/mastery.ts";
import { ExpectedScores } from "../scores/shares.ts";

/** The costly passes over one model's students, each made once for all the tables that ask for it. */
export class TableCache {
  #diagnosis?: Diagnosis;
  #residuals?: Residuals;
  #chancesAbove?: Map<number, AboveCut>;

  constructor(private readonly cut?: number) {}

  diagnosis(model: SkillModel): Diagnosis {
    return this.#diagnosis ??= diagnose(model);
  }

  /** Of every student, in the model's order. */
  residuals(model: TestModel): Residuals {
    return this.#residuals ??= residualsOf(model);
  }

  chancesAbove(model: TestModel): Map<number, AboveCut> {
    return this.#chancesAbove ??= chancesAbove(model, this.cut!);
  }
}

function chancesAbove(model: TestModel, cut: number): Map<number, AboveCut> {
  const shares = new ExpectedScores(model);
  return new Map(
    model.responses.studentIds.map((_, who) => [who, aboveCut(model, shares.draw(who), who, cut)]),
  );
}
