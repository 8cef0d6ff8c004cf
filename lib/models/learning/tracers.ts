import type { LearningMethod } from "../methods.ts";
import type { LearningModel } from "../model.ts";
import { BKT } from "./baselines/bkt.ts";
import { LFA, PFA } from "./baselines/factors.ts";
import { TRACER } from "./tracing/tracer.ts";
import type { Tracer } from "./types.ts";

const TRACERS: Record<LearningMethod, Tracer<object>> = {
  tracing: TRACER,
  pfa: PFA,
  lfa: LFA,
  bkt: BKT,
};

export function tracerOf({ method }: LearningModel): Tracer<object> {
  return TRACERS[method];
}
