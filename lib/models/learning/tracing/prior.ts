import type { QMatrix } from "../../../attempts/types.ts";
import { FEWEST_FACTORS, offsetsOf, widthOf } from "../../../wasm/tracing/rows.ts";
import { matchQMatrix } from "../../expert-q.ts";
import { emptyEstimates, type LearningModel } from "../../model.ts";
import { trainingLog } from "../sequences.ts";
import { completed, type TracingParameters } from "./parameters.ts";
import { centredTables, rolesOf } from "./start.ts";

/** A log spread. How hard a skill is for everyone is unknown too, and each student's answers must show it. */
const UNFITTED_SPREAD = 0.35;

/** A tracing model before any answer: every item is a usual one, and every skill has the usual rates. */
export function priorModel(
  q: QMatrix,
  { logSpread = UNFITTED_SPREAD, logGain = 0 } = {},
): LearningModel<TracingParameters> {
  const { itemIds } = q;
  const none = { student: new Uint32Array(), item: new Uint32Array(), correct: new Uint8Array() };
  const matched = matchQMatrix(q, itemIds);
  const { responses, log } = trainingLog({ studentIds: [], itemIds, ...none }, matched.q);
  const roles = rolesOf(log);
  const tables = centredTables(FEWEST_FACTORS, log.skills, roles);
  const row = offsetsOf("skills", tables.factors);
  for (let at = 0; at < tables.skills.length; at += widthOf("skills", tables.factors)) {
    tables.skills[at + row.logSpread] = logSpread;
    tables.skills[at + row.logGain] = logGain;
  }
  const learned = { ...completed(tables, roles, log), timed: true };
  return {
    method: "tracing",
    skills: matched.q.skills,
    responses,
    usualSet: log.usualSet,
    students: emptyEstimates(0),
    learned,
    training: {
      seed: 1,
      epochs: 0,
      converged: true,
      expertQ: true,
      heldOut: null,
      warnings: matched.warnings,
    },
  };
}
