import type { LearningMethod } from "../methods.ts";
import type { LearningModel } from "../model.ts";
import { BKT } from "./baselines/bkt.ts";
import { LFA, PFA } from "./baselines/factors.ts";
import { withRegimes } from "./baselines/with-regimes.ts";
import { TRACER } from "./tracing/tracer.ts";
import type { Tracer } from "./types.ts";

const TRACERS: Record<LearningMethod, Tracer<object>> = {
  tracing: TRACER,
  pfa: /* @__PURE__ */ withRegimes(PFA),
  lfa: /* @__PURE__ */ withRegimes(LFA),
  bkt: /* @__PURE__ */ withRegimes(BKT),
};

export function tracerOf({ method }: LearningModel): Tracer<object> {
  return TRACERS[method];
}
