import { momentOf } from "../../analysis/learning/dates.ts";
import type { Attempts } from "../../attempts/types.ts";
import { doubtsAboutFit } from "../../models/cautions.ts";
import { sequencesFor } from "../../models/learning/sequences.ts";
import { findStudent, unknownIds } from "../../models/lookup.ts";
import { isLearning } from "../../models/methods.ts";
import { hasSteps, type SkillModel } from "../../models/model.ts";
import { type Notice, notice } from "../../notices/notice.ts";
import { nextAfter } from "../../practice/next.ts";
import { READING_SETTINGS } from "../../settings/reading.ts";
import { NEXT_SETTINGS } from "../../settings/review.ts";
import { pick, type Settings, type ValuesOf } from "../../settings/setting.ts";
import { text } from "../../settings/values.ts";
import { InputError } from "../../text/errors.ts";
import { listed, percent, printable, quoted } from "../../text/wording.ts";
import { defineCommand, JSON_FLAG, refuseFlags, UsageError } from "../command.ts";
import { loadAnswersFor, loadModel } from "../model.ts";
import { columns, print, printJson, warn } from "../output.ts";

const FLAGS = {
  student: { value: text("ID"), help: "One of the model's students, or of --answers" },
  ...NEXT_SETTINGS,
  date: { value: text("DATE"), help: "When they will be asked: 2026-06-30, or +7d" },
  answers: { value: text("FILE"), help: "Answers to use in place of the model's own" },
  json: JSON_FLAG,
  ...READING_SETTINGS,
} satisfies Settings;

export const command = defineCommand({
  arguments: ["MODEL"],
  flags: FLAGS,
  async run([path], flags): Promise<void> {
    const { student } = flags;
    if (student === undefined) throw new UsageError("Name a student with --student.");
    if (flags.answers === undefined) {
      refuseFlags(pick(READING_SETTINGS, flags), "goes with --answers");
    }
    if (flags.goal === "measure") {
      refuseFlags({ chance: flags.chance }, "goes with --goal practise");
    }
    const model = await loadModel(path);
    const { attempts, position, notices } = await loadAnswers(model, student, flags);
    notices.unshift(...doubtsAboutFit(model.training));
    const follows = isLearning(model);
    const goal = flags.goal ?? (follows || flags.chance ? "practise" : "measure");
    const moment = flags.date === undefined ? undefined : momentOf(
      model,
      flags.date,
      [position],
      follows ? sequencesFor(model, attempts) : undefined,
    );
    notices.push(...moment?.notices ?? []);
    const time = moment?.timeFor(position);
    const items = nextAfter(model, attempts, position, {
      ...pick(NEXT_SETTINGS, flags),
      goal,
      time,
    });
    if (items.length === 0) {
      const message = goal === "review"
        ? "Nothing is due for review."
        : "No item of the model needs that skill.";
      notices.push(notice("no-items", "warning", message));
    } else if (!follows && !flags.repeat && items[0].answered) {
      const message = `${
        quoted(student)
      } has answered every item that could be asked, so these are repeats.`;
      notices.push(notice("repeats", "warning", message));
    }
    warn(notices);
    if (flags.json) return await printJson({ student, goal, items, notices });
    if (items.length === 0) return;
    const rows = items.map(({ item, chance, answered, reason, expectedMark }) => [
      printable(item),
      percent(chance),
      answered ? "yes" : "no",
      reason,
      expectedMark?.toFixed(1) ?? "",
    ]);
    const headings = ["Item", "Chance", "Answered", "Why", hasSteps(model) ? "Expected mark" : ""];
    await print(`${columns([headings, ...rows])}\n`);
  },
});

async function loadAnswers(
  model: SkillModel,
  student: string,
  flags: ValuesOf<typeof FLAGS>,
): Promise<{ attempts: Attempts; position: number; notices: Notice[] }> {
  if (flags.answers === undefined) {
    return { attempts: model.responses, position: findStudent(model, student), notices: [] };
  }
  const read = await loadAnswersFor(model, flags.answers, flags);
  const { studentIds } = read.responses;
  if (!studentIds.includes(student)) {
    throw new InputError(
      `"${flags.answers}" has no student ${quoted(student)}. It has ${listed(studentIds)}.`,
    );
  }
  const unknown = isLearning(model) ? sequencesFor(model, read.responses).notices : unknownIds(
    "item",
    model.responses.itemIds,
    read.responses.itemIds,
    "whose answers were left out",
  );
  return {
    attempts: read.responses,
    position: studentIds.indexOf(student),
    notices: [...read.notices, ...unknown],
  };
}
