// Learns a class's exercises and skills from its answers. It runs in a process of its own.

import type { Attempts, QMatrix } from "../attempts/types.ts";
import { encodeModel } from "../models/file/model-file.ts";
import { fit } from "../models/fit.ts";
import { replay, sequencesFor } from "../models/learning/sequences.ts";
import { startingModel } from "../models/learning/starting-model.ts";
import { asLearning, newStudent } from "../models/learning/students.ts";
import type { TracingParameters } from "../models/learning/tracing/parameters.ts";
import type { LearningModel } from "../models/model.ts";
import { spread } from "../statistics/comparisons.ts";
import type { PackedClass } from "./packing.ts";
import { withCautiousGains } from "./priors.ts";

/** The share of each learner's responses, the latest, on which a fit has to prove itself. */
const TRIAL_SHARE = 0.2;
const LONGEST_TRIAL = 10;
/** By how many standard errors a fit must beat the priors. */
const MARGIN = 2;

/**
 * Gives a model file that holds no learner and no answer. It gives null, meaning "keep the priors",
 * unless the fit clearly predicts the learners' latest responses better, without having seen them.
 */
export async function refitPacked({ q, learners }: PackedClass): Promise<Uint8Array | null> {
  const seen = learners.map(({ item: { length } }) =>
    length - Math.min(LONGEST_TRIAL, Math.round(TRIAL_SHARE * length))
  );
  const earlier = attemptsOf(q, learners, seen);
  const { learned } = asLearning(await fit(earlier, { method: "tracing", q, threads: 1 }));
  const priors = startingModel(q);
  const all = attemptsOf(q, learners, learners.map(({ item }) => item.length));
  const before = trialScores(priors, all, seen);
  const [best] = [learned, withCautiousGains(learned as TracingParameters)].map((learned) => {
    const model = { ...priors, learned };
    const gains = trialScores(model, all, seen).map((score, who) => score - before[who]);
    return { model, ...spread(gains) };
  }).sort((a, b) => b.mean - a.mean);
  // This is false for NaN too, so a fit that went astray is never used.
  return best.mean > MARGIN * best.sd / Math.sqrt(learners.length) ? encodeModel(best.model) : null;
}

function attemptsOf(q: QMatrix, learners: PackedClass["learners"], counts: number[]): Attempts {
  const column = (name: "item" | "correct" | "time"): number[] =>
    learners.flatMap((learner, who) => [...learner[name].subarray(0, counts[who])]);
  return {
    studentIds: learners.map((_, who) => String(who)),
    itemIds: q.itemIds,
    student: new Uint32Array(counts.flatMap((count, who) => new Array(count).fill(who))),
    item: new Uint32Array(column("item")),
    correct: new Uint8Array(column("correct")),
    time: new Float64Array(column("time")),
  };
}

/** For each learner, the log-likelihood of their responses after the first `seen`. */
function trialScores(model: LearningModel, attempts: Attempts, seen: number[]): number[] {
  const log = sequencesFor(model, attempts);
  return seen.map((count, who) => {
    let score = 0;
    replay(newStudent(model), log, who, undefined, (at, chance) => {
      if (at >= log.first[who] + count) score += Math.log(log.correct[at] ? chance : 1 - chance);
    });
    return score;
  });
}
