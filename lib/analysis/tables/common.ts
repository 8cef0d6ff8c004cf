// The tables that every kind of model has.
import { itemEmbeddings, qMatrix } from "../../models/items.ts";
import type { SkillModel } from "../../models/model.ts";
import { levelsOf } from "../../models/student-levels.ts";
import { notice } from "../../notices/notice.ts";
import type { Diagnosis } from "../diagnostics/diagnose.ts";
import type { Finding } from "../diagnostics/finding.ts";
import { MAP_CHANGES } from "../skill-map/table.ts";
import { levelOf, noIntervals } from "../summaries.ts";
import { TERM_TABLE } from "../term.ts";
import { type ModelTable, type Rows, skillHeadings, table, type TableSource } from "./table.ts";

export const COMMON_TABLES = {
  "findings": {
    holds: "The diagnostics, in plain words",
    make: (model, _options, cache) => findingsTable(cache.diagnosis(model), "findings"),
  },
  "worth-a-look": {
    holds: "Signs of a fault that chance alone could have made",
    make: (model, _options, cache) => findingsTable(cache.diagnosis(model), "worthALook"),
  },
  "students": {
    holds: "Each student's level in each skill",
    make: (model) => table(["student", ...skillHeadings(model)], studentRows(model)),
  },
  "items": {
    holds: "Each item's difficulty in each skill, or 0 where it is not needed",
    make: (model) =>
      table(
        ["item", ...skillHeadings(model)],
        embeddingRows(model.responses.itemIds, itemEmbeddings(model)),
      ),
  },
  "q": {
    holds: "The Q-matrix: 1 where an item needs a skill",
    make: (model) => table(["item", ...skillHeadings(model)], qRows(model)),
  },
  "term": TERM_TABLE,
  "map-changes": MAP_CHANGES,
  "student-intervals": {
    holds: "Levels with their 90% intervals",
    make: (model) =>
      table(["student", "skill", "estimate", "low", "high"], levelRows(model), noIntervals(model)),
  },
} satisfies Record<string, TableSource>;

function findingsTable(diagnosis: Diagnosis, part: "findings" | "worthALook"): ModelTable {
  const { [part]: findings, notices, verdict } = diagnosis;
  const joined = (names: readonly string[] = []): string => names.join(" | ");
  const rowOf = (
    { kind, items, students, skills, message, groups, options }: Finding,
  ): string[] => [
    kind,
    ...[items, students, skills].map(joined),
    message,
    joined(groups),
    joined(options),
  ];
  return table(
    ["kind", "items", "students", "skills", "message", "groups", "options"],
    findings.map(rowOf),
    findings.length > 0 ? notices : [...notices, notice("verdict", "warning", verdict)],
  );
}

function* embeddingRows(ids: readonly string[], embeddings: Float32Array): Rows {
  const width = embeddings.length / ids.length;
  for (const [at, id] of ids.entries()) {
    yield [id, ...embeddings.subarray(at * width, (at + 1) * width)];
  }
}

function* studentRows(model: SkillModel): Rows {
  for (const [student, id] of model.responses.studentIds.entries()) {
    yield [id, ...levelsOf(model, student).estimate];
  }
}

function* qRows(model: SkillModel): Rows {
  const { itemIds, skills, needs } = qMatrix(model);
  for (const [item, id] of itemIds.entries()) {
    yield [id, ...skills.map((_, skill) => Number(needs[item].includes(skill)))];
  }
}

function* levelRows(model: SkillModel): Rows {
  for (const [student, id] of model.responses.studentIds.entries()) {
    for (const [skill, name] of model.skills.entries()) {
      const { estimate, low, high } = levelOf(model, student, skill);
      yield [id, name, estimate, low, high];
    }
  }
}
