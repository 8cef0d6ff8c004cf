import { memoised } from "../../memoised.ts";
import type { Tracer } from "../types.ts";
import { upgradedStudent } from "./earlier.ts";
import { flattened } from "./first-meeting.ts";
import { OpenModel } from "./open-model.ts";
import { checkParameters, type TracingParameters } from "./parameters.ts";
import { TracedStudent } from "./student.ts";

const open = /* @__PURE__ */ memoised((learned: TracingParameters) => new OpenModel(learned));

export const TRACER: Tracer<TracingParameters> = {
  student: (learned, saved) =>
    saved ? TracedStudent.restore(open(learned), saved) : new TracedStudent(open(learned)),

  fromVersion1: (learned, saved) => upgradedStudent(open(learned).filter.sharedWords, saved),

  check: checkParameters,

  /** A level is in the log-odds of its skill's typical item, so an item's slope is relative to that. */
  shape(learned, { item, skills }) {
    const { slope, guess, slip } = open(learned).meeting.shape(learned.itemRow[item], skills);
    const [skill] = skills;
    const flat = flattened(slope, learned.sharedFleeting[skill] + learned.ownFleeting[skill]);
    return { slope: flat / learned.scale[skill], guess, slip };
  },
};
