import { LEARNER_KINDS } from "../../experiments/learners/memories.ts";
import { searchBounds } from "../../experiments/synthetic/bounds.ts";
import { responsesCsv, truthCsv } from "../../experiments/synthetic/csv.ts";
import {
  type Design,
  paperDesign,
  type Range,
  SET_NAMES,
} from "../../experiments/synthetic/designs.ts";
import { type AnswerSheet, answerSheets } from "../../experiments/synthetic/simulate.ts";
import { drawTruth } from "../../experiments/synthetic/truth.ts";
import type { ValuesOf } from "../../settings/setting.ts";
import { matching, number, oneOf, text, toggle, whole } from "../../settings/values.ts";
import { defineCommand, refuseBoth, refuseFlags, UsageError } from "../command.ts";
import { FORCE_FLAG } from "../replacing.ts";
import { type Simulated, writeSimulation } from "./simulate-files.ts";
import { simulatedLearners, simulatedMap } from "./simulate-logs.ts";

const FLAGS = {
  out: { value: text("FILE"), help: "Where the answers go (standard output)" },
  truth: { value: text("FOLDER"), help: "Where θ, β and Q go (NAME-truth for NAME.csv)" },
  force: FORCE_FLAG,
  students: { value: whole(1), help: "How many students (1000; 200 learners)" },
  items: { value: whole(1), help: "How many items (100; 15 a skill for learners)" },
  skills: { value: whole(1), help: `In place of a SET: ${SET_NAMES.join(", ")}` },
  active: {
    value: matching("LOW-HIGH", /^\d+([-–]\d+)?$/, "a number or a range such as 1-3"),
    help: "How many skills an item needs (all)",
  },
  missing: { value: number(0, 1, "SHARE"), help: "The share of cells with no answer (0)" },
  answers: { value: number(1), help: "Answers a student, in place of --missing" },
  absent: { value: number(0, 1, "SHARE"), help: "The chance that a student lacks a skill (0)" },
  passRate: { value: number(0, 1, "SHARE"), help: "The pass rate to balance at (0.5)" },
  width: { value: number(0), help: "The width of the ranges of θ and β (10)" },
  selfAccuracy: { value: number(0, 1, "SHARE"), help: "Search for the width that gives this" },
  kind: { value: oneOf("NAME", LEARNER_KINDS), help: "The kind of learners" },
  seed: { value: whole(0), help: "The same seed gives the same bytes (1)" },
  json: { value: toggle(), help: "Print the summary as JSON; needs --out" },
};

type Values = ValuesOf<typeof FLAGS>;

export const command = defineCommand({
  arguments: ["[SET|learners|map]"],
  flags: FLAGS,
  async run([set], flags): Promise<void> {
    if (flags.json && flags.out === undefined) throw new UsageError("--json needs --out.");
    const seed = flags.seed ?? 1;
    if (set === "learners" || set === "map") {
      const { active, missing, absent, passRate, width, selfAccuracy } = flags;
      refuseFlags(
        { active, missing, absent, passRate, width, selfAccuracy },
        `does not apply to ${set}`,
      );
    }
    if (set === "learners") return await writeSimulation(simulatedLearners(flags, seed), flags);
    refuseFlags({ kind: flags.kind }, "goes with simulate learners");
    const files = set === "map"
      ? simulatedMap(flags, seed)
      : simulatedSet(designFrom(set, flags), seed);
    await writeSimulation(files, flags);
  },
});

function simulatedSet(given: Design, seed: number): Simulated {
  const [design, truth] = [{ ...given, seed }, drawTruth(given, seed)];
  const totals = { responses: 0, correct: 0 };
  function* counted(): Generator<AnswerSheet> {
    for (const sheet of answerSheets(design, truth, seed)) {
      totals.responses += sheet.correct.length;
      for (const right of sheet.correct) totals.correct += right;
      yield sheet;
    }
  }
  const right = (): string => (100 * totals.correct / Math.max(totals.responses, 1)).toFixed(1);
  return {
    design,
    answers: responsesCsv(truth, counted()),
    truth: truthCsv(truth),
    totals,
    summary: (out) =>
      `${totals.responses.toLocaleString("en")} answers, ${right()}% of them right, to ${out}`,
    truthIs: "The true θ, β and Q-matrix are",
  };
}

function designFrom(set: string | undefined, flags: Values): Design {
  const base = paperDesign(setFrom(set, flags));
  const items = flags.items ?? base.items;
  const domain = {
    skills: flags.skills ?? base.skills,
    active: flags.active ? rangeIn(flags.active) : base.active,
  };
  refuseBoth(flags, "width", "selfAccuracy");
  const { passRate, selfAccuracy } = flags;
  const target = { passRate, selfAccuracy, width: flags.width };
  // A set's own bounds hold at any size, but not for other skills or another balance.
  const rebalance = [flags.skills, flags.active, ...Object.values(target)]
    .some((value) => value !== undefined);
  const width = target.width ?? (set === undefined ? undefined : base.width);
  refuseBoth(flags, "missing", "answers");
  const answers = flags.answers ?? items;
  if (answers > items) throw new UsageError(`--answers takes a number from 1 up to ${items}.`);
  return {
    ...base,
    ...domain,
    ...(rebalance ? searchBounds(domain, { ...target, width }) : {}),
    students: flags.students ?? base.students,
    items,
    missing: flags.missing ?? 1 - answers / items,
    absent: flags.absent ?? 0,
  };
}

/** With --skills and no set, an all-active set lends its size. */
function setFrom(set: string | undefined, flags: Values): (typeof SET_NAMES)[number] {
  if (set === undefined && flags.skills !== undefined) return "1a";
  const known = SET_NAMES.find((name) => name === set);
  if (known !== undefined) return known;
  const problem = set === undefined ? "Name a set, or give --skills." : `There is no set "${set}".`;
  throw new UsageError(`${problem} The sets are ${SET_NAMES.join(", ")}, and learners.`);
}

function rangeIn(typed: string): Range {
  const [low, high = low] = typed.split(/[-–]/).map(Number);
  return [low, high];
}
