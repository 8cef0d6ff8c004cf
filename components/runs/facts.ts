import { isLearning } from "../../lib/models/methods.ts";
import type { Results } from "../../lib/server/runs/results.ts";
import { takes } from "../../lib/settings/fitting.ts";
import { duration } from "./format.ts";

/** How a model was fitted, under the same labels for every run. */
export function fitFacts({ run, analysis }: Results): Record<string, string> {
  const { method, counts, skills, training, findings } = analysis;
  const count = (value: number): string => value.toLocaleString("en");
  const follows = isLearning(analysis);
  const pure = !takes(analysis, "pure") || (run.request.kind === "fit" && run.request.pure);
  return {
    "Students": count(counts.students),
    "Items": count(counts.items),
    "Answers": count(counts.responses),
    "Skills": `${skills.length}, ${
      training.expertQ
        ? "from a Q-matrix"
        : follows
        ? "as the file names them"
        : "found in the answers"
    }`,
    "Estimator": method,
    ...!follows && { "Slope, guess and slip": pure ? "left out" : "fitted" },
    "Seed": String(training.seed),
    "Epochs": `${count(training.epochs)}${training.converged ? "" : ", not converged"}`,
    "Time": duration(run.seconds ?? 0),
    "Findings": count(findings.length),
  };
}
