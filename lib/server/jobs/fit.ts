import type { Responses } from "../../responses/types.ts";
import { fit } from "../../skills/fit.ts";
import type { FitOptions } from "../../skills/fit-options.ts";
import type { SkillModel } from "../../skills/model.ts";
import type { Report } from "./messages.ts";

interface Input {
  readonly responses: Responses;
  readonly options: Omit<FitOptions, "signal" | "onProgress">;
}

/** A bare fit, which is stored as no run. */
export function fitResponses({ responses, options }: Input, report: Report): Promise<SkillModel> {
  return fit(responses, { ...options, onProgress: report });
}
