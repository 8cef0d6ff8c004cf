import { say, setting } from "../../text/message.ts";
import { BLANK, Marker, UNMARKED } from "../cells/marker.ts";
import { askAboutOneItem } from "../rules/questions.ts";
import type { Sheet } from "../sheet/sheet.ts";
import { NO_ID } from "./ids.ts";
import { type Answers, Log } from "./log.ts";
import { leaveOutNameless, pairsIn, type PairWalk } from "./pairs.ts";
import { Unanswered } from "./unanswered.ts";

const BLANK_IS_WRONG = setting("blank", "wrong");

/** Reads every row of a table whose columns have their roles. */
export async function readAnswers(sheet: Sheet): Promise<Answers> {
  const pairs = pairsIn(sheet);
  const marker = new Marker(sheet, pairs.items.list);
  const log = new Log(sheet, marker);
  const unanswered = new Unanswered();
  await (sheet.layout === "long" ? readLong : readWide)(sheet, pairs, marker, log, unanswered);
  sheet.leaveOut("blanks", unanswered.count);
  const answers = await log.finish(pairs.students, pairs.items);
  askAboutOneItem(sheet, answers.responses);
  const found = unanswered.blanks(sheet, answers.responses, pairs);
  const mayBeTicks = sheet.layout !== "long" && !sheet.options.blank && !sheet.platform;
  if (mayBeTicks && unanswered.count > 0 && !answers.responses.correct.includes(0)) {
    const remedy = say`If a blank is a wrong answer, use ${BLANK_IS_WRONG}.`;
    sheet.warn("all-right", say`Every answer is right. ${remedy}`);
  }
  return { ...answers, responses: { ...answers.responses, ...found } };
}

async function readLong(
  sheet: Sheet,
  pairs: PairWalk,
  marker: Marker,
  log: Log,
  unanswered: Unanswered,
): Promise<void> {
  const [column, maximum, override, choice, key] =
    (["correct", "out-of", "override", "choice", "key"] as const).map((role) => sheet.one(role));
  const columns = { column: column!, maximum, override, choice, key };
  const blankIsWrong = sheet.options.blank === "wrong";

  await pairs.scan((row, student, item) => {
    if (student === NO_ID) return leaveOutNameless(sheet, row, "student or item id");
    log.readSkills(item, row);
    const share = marker.shareOf(row, item, columns);
    if (share === UNMARKED) {
      unanswered.unmarked.add(student, item);
      return sheet.leaveOut("answers awaiting marking");
    }
    if (share === BLANK && !blankIsWrong) unanswered.stated.add(student, item);
    if (Number.isNaN(share) || (share === BLANK && !blankIsWrong)) return void unanswered.count++;
    log.startRow(row, student);
    log.add(student, item, share === BLANK ? 0 : share);
  });
}

async function readWide(
  sheet: Sheet,
  pairs: PairWalk,
  marker: Marker,
  log: Log,
  unanswered: Unanswered,
): Promise<void> {
  const { finished, marksSkips, wholeAttempts } = sheet.platform ?? {};
  const blankIsWrong = sheet.options.blank === "wrong" && !marksSkips;
  const answers = sheet.all("answers");
  let [isFinished, isAbsent] = [false, false];
  await pairs.scan((row, student, item, across) => {
    if (across === 0) {
      isFinished = finished !== undefined && !marker.cell(row, finished).isBlank;
      // Somebody who answered nothing was absent, and is not wrong on everything.
      isAbsent = !(isFinished && blankIsWrong) &&
        answers.every((column) => marker.cell(row, column).isBlank);
      if (!isAbsent) log.startRow(row, student);
    }
    const share = isAbsent ? BLANK : marker.shareOf(row, item, sheet.items[across]);
    if (share === BLANK && isFinished && !sheet.options.blank) {
      sheet.warnOnce(
        "skipped-questions",
        row.line,
        "skipped question",
        (count, where) =>
          say`The fit leaves out ${count} in finished attempts, ${where}. A dash there earns no marks, and ${BLANK_IS_WRONG} also fits it as wrong.`,
      );
    }
    if (isAbsent) return;
    if (Number.isFinite(share)) return log.add(student, item, share);
    if (share === BLANK && blankIsWrong) return log.add(student, item, 0);
    if (share === UNMARKED) {
      unanswered.unmarked.add(student, item);
      sheet.leaveOut("answers awaiting marking");
    } else unanswered.count++;
    if (share === BLANK && isFinished) unanswered.stated.add(student, item);
    if (wholeAttempts) log.add(student, item, NaN);
  });
}
