import type { Lesson } from "../lesson.ts";
import type { LessonId } from "../outline.ts";
import bisector from "./bisector.ts";
import curve from "./curve.ts";
import denormalising from "./denormalising.ts";
import features from "./features.ts";
import intercept from "./intercept.ts";
import posterior from "./posterior.ts";
import priors from "./priors.ts";
import shift from "./shift.ts";
import sums from "./sums.ts";
import underflow from "./underflow.ts";
import validation from "./validation.ts";

export const LESSONS: Record<LessonId, Lesson> = {
  posterior,
  priors,
  denormalising,
  features,
  intercept,
  underflow,
  shift,
  bisector,
  sums,
  curve,
  validation,
};
