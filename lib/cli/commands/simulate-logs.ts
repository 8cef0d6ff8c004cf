// `simulate learners` and `simulate map`.
import { learnerTruthCsv, logCsv } from "../../experiments/learners/csv.ts";
import { drawCurriculum } from "../../experiments/learners/curriculum.ts";
import { diaries, type LearnerDesign, learnerDesign } from "../../experiments/learners/log.ts";
import { mapDesign, simulateMapLog } from "../../experiments/learners/map-log.ts";
import { csvChunks } from "../../tables/csv-writer.ts";
import { counted } from "../../text/wording.ts";
import { UsageError } from "../command.ts";
import type { Simulated } from "./simulate-files.ts";

type Flags = Partial<
  Pick<LearnerDesign, "kind" | "students" | "answers" | "skills"> & { items: number }
>;

export function simulatedLearners(flags: Flags, seed: number): Simulated {
  const { kind, students, answers, skills, items } = flags;
  const design = learnerDesign(
    withItems(learnerDesign({ kind, students, answers, skills, seed }), items),
  );
  const curriculum = drawCurriculum(design, seed);
  const responses = design.students * design.answers;
  const learners = counted(design.students, "simulated learner");
  return {
    design,
    answers: logCsv(curriculum, diaries(design, curriculum)),
    truth: learnerTruthCsv(curriculum, () => diaries(design, curriculum)),
    totals: { responses },
    summary: (out) => `${counted(responses, "answer")} by ${learners} to ${out}`,
    truthIs: "Their true levels and rates are",
  };
}

/** The log's skills are the faulty map, and the true one is its truth. */
export function simulatedMap({ students, answers, skills, items }: Flags, seed: number): Simulated {
  const design = withItems(mapDesign({ students, answers, skills, seed }), items);
  const { attempts, truth, faulty } = simulateMapLog(design);
  const { studentIds, itemIds, student, item, correct } = attempts;
  const [tagged, needed] = [faulty, truth].map(({ skills, needs }) =>
    needs.map((own) => own.map((skill) => skills[skill]).join(";"))
  );
  function* rows(): Generator<(string | number)[]> {
    yield ["student", "item", "skills", "correct"];
    for (let at = 0; at < item.length; at++) {
      yield [studentIds[student[at]], itemIds[item[at]], tagged[item[at]], correct[at]];
    }
  }
  const map = faulty === truth ? "its true skills" : "a skill map that has faults";
  return {
    design,
    answers: csvChunks(rows()),
    truth: { q: csvChunks([["item", "skills"], ...itemIds.map((id, at) => [id, needed[at]])]) },
    totals: { responses: item.length },
    summary: (out) => `${counted(item.length, "simulated answer")} to ${out}, with ${map}`,
    truthIs: "The true map is",
  };
}

function withItems<Design extends { skills: number }>(design: Design, items?: number): Design {
  if (items === undefined) return design;
  if (items % design.skills === 0) return { ...design, itemsPerSkill: items / design.skills };
  throw new UsageError(`--items must be a multiple of the ${counted(design.skills, "skill")}.`);
}
