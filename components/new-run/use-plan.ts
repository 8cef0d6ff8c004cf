// What the form will ask for, given the draft and all that the server has found in the data.
import { can, type Method } from "../../lib/models/methods.ts";
import {
  dataOf,
  type Draft,
  methodFor,
  type Purpose,
  skillSettings,
  type SkillSource,
} from "./draft.ts";
import { type Inspecting, useInspection } from "./use-inspection.ts";

export interface Plan {
  readonly data?: object;
  readonly purpose: Purpose;
  /** Why the data looks like practice, if it does. */
  readonly sign?: string;
  readonly method?: Method;
  readonly skillSource: SkillSource;
  readonly usesQFile: boolean;
  readonly takesCut: boolean;
  /** For `/api/inspect`: the data as the run will read it. */
  readonly question: object;
  readonly inspecting: Inspecting;
  /** The same with the Q-matrix file. */
  readonly matching: Inspecting;
}

export function usePlan(draft: Draft): Plan {
  const isFit = draft.kind === "fit";
  const data = draft.kind === "reproduce" ? undefined : dataOf(draft);
  // The sign comes from a reading of its own, which the choice that it leads to cannot change.
  const asTest = useInspection(data && { data });
  const sign = asTest.inspection?.practice;
  const purpose = isFit ? draft.purpose ?? (sign ? "practice" : "test") : "test";
  const method = methodFor(draft, purpose);
  const asPractice = useInspection(
    data && purpose === "practice" ? { data, method: "tracing" } : undefined,
  );
  const inspecting = purpose === "practice"
    ? { ...asPractice, busy: asPractice.busy || asTest.busy }
    : asTest;

  const skillSource = chosenSkills(draft, purpose, Boolean(inspecting.inspection?.skills));
  const usesQFile = isFit && skillSource === "upload";
  const question = { data, method, ...usesQFile && skillSettings(draft, "upload") };
  // A fault in the answers is shown once, beside them.
  const matching = useInspection(
    usesQFile && draft.qUpload && inspecting.inspection ? question : undefined,
  );
  const takesCut = isFit && purpose === "test" && can({ method }, "decideCuts");
  return {
    data,
    purpose,
    sign,
    method,
    skillSource,
    usesQFile,
    takesCut,
    question,
    inspecting,
    matching,
  };
}

/** A file that names its skills is taken at its word; the example's would spoil the surprise. */
function chosenSkills(
  { skillSource, source }: Draft,
  purpose: Purpose,
  dataHasSkills: boolean,
): SkillSource {
  const chosen = skillSource ?? (source === "upload" ? "data" : "auto");
  if (purpose === "practice") return chosen === "data" ? "auto" : chosen;
  return chosen === "data" && !dataHasSkills ? "auto" : chosen;
}
