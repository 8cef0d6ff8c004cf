import { analyse } from "../../analysis/analyse.ts";
import {
  modelTable,
  type TableName,
  type TableOptions,
  tidy,
  withHeadings,
} from "../../analysis/tables.ts";
import { encodeModel } from "../../models/file/model-file.ts";
import { type GivenName, givenNames } from "../../models/given-names.ts";
import { withMastery } from "../../models/learning/mastery.ts";
import type { SkillModel } from "../../models/model.ts";
import { renameSkills } from "../../models/rename.ts";
import { withoutStudents } from "../../models/without-students.ts";
import { type Notice, withSkillsRenamed } from "../../notices/notice.ts";
import { toCsv } from "../../tables/csv-writer.ts";
import { ANALYSIS_FILE, type RunOutput } from "../runs/types.ts";

type Files = RunOutput["files"];

export function jsonBytes(value: unknown, round = (part: unknown) => part): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value, (_, part) => round(part)));
}

/** They are stored together, so the analysis always has the model's names. */
export function modelFiles(model: SkillModel, cut?: number): Files {
  return { model: encodeModel(model), ...analysisFile(model, { cut }) };
}

interface Revision {
  readonly model: SkillModel;
  readonly skills?: Parameters<typeof renameSkills>[1];
  readonly cut?: number;
  readonly mastery?: number;
  readonly skillNames?: readonly GivenName[];
  /** The run's, which may name its skills. */
  readonly notices: readonly Notice[];
}

/** What changes with new names, a new cut or a new chance of mastery, none of which needs a new fit. */
export function revised(
  { model: before, skills, cut, mastery, skillNames, notices }: Revision,
): { files: Files; notices: Notice[]; skillNames?: GivenName[] } {
  const after = withMastery(skills ? renameSkills(before, skills) : before, mastery);
  const rename = (name: string): string => after.skills[before.skills.indexOf(name)] ?? name;
  return {
    files: after !== before ? modelFiles(after, cut) : analysisFile(after, { cut }),
    notices: notices.map((old) => withSkillsRenamed(old, rename)),
    ...skills && { skillNames: givenNames(before, after, skillNames) },
  };
}

export function analysed({ model, ...options }: { model: SkillModel } & TableOptions): Files {
  return analysisFile(model, options);
}

/** `excel` is CSV with the mark that Excel needs to read it as UTF-8. */
export function tableText(
  input: {
    model: SkillModel;
    table: TableName;
    options: TableOptions;
    format: "csv" | "excel" | "json";
  },
): string {
  const table = modelTable(input.model, input.table, input.options);
  if (input.format === "json") return JSON.stringify({ ...table, rows: [...table.rows] });
  return toCsv(withHeadings(table), { byteOrderMark: input.format === "excel" });
}

export async function workbookBytes(
  input: { model: SkillModel; options: TableOptions },
): Promise<Uint8Array> {
  const { workbook } = await import("../../analysis/workbook.ts");
  return await workbook(input.model, input.options);
}

export function sharedModel({ model }: { model: SkillModel }): Uint8Array<ArrayBuffer> {
  return encodeModel(withoutStudents(model));
}

function analysisFile(model: SkillModel, options: TableOptions): Files {
  return { [ANALYSIS_FILE]: jsonBytes(analyse(model, options), tidy) };
}
