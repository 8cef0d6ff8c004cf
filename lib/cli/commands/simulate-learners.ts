import { learnerTruthCsv, logCsv } from "../../experiments/learners/csv.ts";
import { drawCurriculum } from "../../experiments/learners/curriculum.ts";
import {
  diaries,
  type Diary,
  type LearnerDesign,
  learnerDesign,
} from "../../experiments/learners/log.ts";
import { counted } from "../../text/wording.ts";
import { UsageError } from "../command.ts";
import { print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { writeSimulation } from "./simulate-files.ts";

interface Flags extends Partial<Pick<LearnerDesign, "kind" | "students" | "answers" | "skills">> {
  readonly items?: number;
  readonly out?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** `simulate learners`. The truth goes to `folder`, if there is one. */
export async function writeLearners(flags: Flags, seed: number, folder?: string): Promise<void> {
  const { kind, students, answers, skills, items } = flags;
  const usual = learnerDesign({ kind, students, answers, skills, seed });
  if (items !== undefined && items % usual.skills !== 0) {
    throw new UsageError(`--items must be a multiple of the ${counted(usual.skills, "skill")}.`);
  }
  const design = items ? learnerDesign({ ...usual, itemsPerSkill: items / usual.skills }) : usual;
  const curriculum = drawCurriculum(design, seed);

  await withProgress(async ({ signal, show }) => {
    function* shown(): Generator<Diary> {
      let done = 0;
      for (const diary of diaries(design, curriculum)) {
        if (flags.out !== undefined) show(done++ / design.students, "writing");
        yield diary;
      }
    }
    const answers = logCsv(curriculum, shown());
    const files = { answers, truth: learnerTruthCsv(curriculum, shown), design };
    await writeSimulation({ ...flags, truth: folder }, files, signal);
  });

  const responses = design.students * design.answers;
  if (flags.json) return printJson({ ...design, responses, truth: folder ?? null });
  if (flags.out === undefined) return;
  const learners = counted(design.students, "simulated learner");
  await print(`Wrote ${counted(responses, "answer")} by ${learners} to ${flags.out}.\n`);
  if (folder !== undefined) await print(`Their true levels and rates are in ${folder}.\n`);
}
