import { BKT } from "./learning/baselines/bkt.ts";
import { LFA, PFA } from "./learning/baselines/factors.ts";
import type { Family } from "./family.ts";
import { learningFamily } from "./learning/family.ts";
import type { Method } from "./methods.ts";
import { JOINT, MARGINAL } from "./test/mltm/families.ts";
import { TRACER } from "./learning/tracing/tracer.ts";

const FAMILIES: Record<Method, Family> = {
  marginal: MARGINAL,
  joint: JOINT,
  tracing: learningFamily(TRACER),
  pfa: learningFamily(PFA),
  lfa: learningFamily(LFA),
  bkt: learningFamily(BKT),
};

export function familyOf({ method }: { method: Method }): Family {
  return FAMILIES[method];
}
