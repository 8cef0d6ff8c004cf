import { mapDesign, simulateMapLog } from "../../experiments/learners/map-log.ts";
import { csvChunks } from "../../tables/csv-writer.ts";
import { counted } from "../../text/wording.ts";
import { UsageError } from "../command.ts";
import { print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { writeSimulation } from "./simulate-files.ts";

type Flags = Partial<Record<"students" | "answers" | "skills" | "items", number>> & {
  readonly out?: string;
  readonly force?: boolean;
  readonly json?: boolean;
};

/** `simulate map`. The log's skills are the faulty map, and the true one goes to `folder`. */
export async function writeMapLog(flags: Flags, seed: number, folder?: string): Promise<void> {
  const { students, answers, skills, items, out } = flags;
  const usual = mapDesign({ students, answers, skills, seed });
  if (items !== undefined && items % usual.skills !== 0) {
    throw new UsageError(`--items must be a multiple of the ${counted(usual.skills, "skill")}.`);
  }
  const design = items ? { ...usual, itemsPerSkill: items / usual.skills } : usual;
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
  const q = csvChunks([["item", "skills"], ...itemIds.map((id, at) => [id, needed[at]])]);
  const files = { answers: csvChunks(rows()), truth: { q }, design };
  await withProgress(({ signal }) => writeSimulation({ ...flags, truth: folder }, files, signal));

  if (flags.json) return printJson({ ...design, responses: item.length, truth: folder ?? null });
  if (out === undefined) return;
  const map = faulty === truth ? "its true skills" : "a skill map that has faults";
  await print(`Wrote ${counted(item.length, "simulated answer")} to ${out}, with ${map}.\n`);
  if (folder !== undefined) await print(`The true map is in ${folder}.\n`);
}
