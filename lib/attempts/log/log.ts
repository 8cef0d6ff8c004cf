import type { Row } from "../../tables/row.ts";
import { say, setting } from "../../text/message.ts";
import { counted } from "../../text/wording.ts";
import { type Marker, RIGHT } from "../cells/marker.ts";
import { whyPlainPractice } from "../plain-practice.ts";
import { passesOverTimes } from "../rules/order.ts";
import type { Sheet } from "../sheet/sheet.ts";
import type { Part } from "../term/part.ts";
import type { Attempts } from "../types.ts";
import { selectResponses } from "../views/records.ts";
import { GrowingArray, type Numbers } from "./growing-array.ts";
import { type ItemFacts, itemFacts } from "./item-facts.ts";
import { dropUnused, type Ids } from "./ids.ts";
import { DROPPED, dropRepeats, type RepeatRule, type Repeats } from "./repeats.ts";
import { SkillLinks } from "./skill-links.ts";
import { type StudentFacts, studentFacts } from "./student-facts.ts";
import { Timeline } from "./timeline.ts";
import { TotalCheck } from "./total-check.ts";
import { interpretWeights, weightReader } from "./weights.ts";

export type Answers = Pick<
  Part,
  "responses" | "q" | "unanswered" | "skillMaps" | "stepIds" | "clues"
>;

/** Collects a file's answers in typed arrays, and then decides which of them count. */
export class Log {
  readonly #student = new GrowingArray(Uint32Array);
  readonly #item = new GrowingArray(Uint32Array);
  readonly #outcome = new GrowingArray(Uint8Array);
  readonly #skillSets = new GrowingArray(Uint32Array);
  readonly #weights = new GrowingArray(Float32Array);
  /** The shares of the marks that are neither 0 nor 1, each after its answer's position. */
  readonly #parts = new GrowingArray(Float64Array);
  readonly #facts: StudentFacts;
  readonly #itemFacts?: ItemFacts;
  readonly #totals?: TotalCheck;
  readonly #timeline?: Timeline;
  readonly #weightOf?: (row: Row) => number;
  readonly #links?: SkillLinks;
  #line = 0;
  #skillSet = 0;
  #weight = 1;
  #length = 0;
  /** Whether there is more to an answer than its student, item and outcome. */
  readonly #hasMore: boolean;

  constructor(private readonly sheet: Sheet, private readonly marker: Marker) {
    this.#facts = studentFacts(sheet);
    this.#itemFacts = itemFacts(sheet);
    this.#totals = TotalCheck.of(sheet);
    if (sheet.one("order") || sheet.one("view") || sheet.platform?.newestFirst) {
      this.#timeline = new Timeline(sheet);
    }
    if (sheet.one("weight")) this.#weightOf = weightReader(sheet, sheet.one("weight")!);
    if (sheet.one("skill")) {
      this.#links = new SkillLinks(sheet.all("skill"), sheet.one("skillName"));
    }
    this.#hasMore =
      !!(this.#links ?? this.#totals ?? this.#timeline ?? this.#weightOf ?? marker.choices);
  }

  /** Notes a row's skills, which belong to its item whether or not it has an answer. */
  readSkills(item: number, row: Row): void {
    if (this.#links) this.#skillSet = this.#links.add(item, row);
    this.#itemFacts?.read(item, row);
  }

  /** Notes what the answers in this row share. */
  startRow(row: Row, student: number): void {
    this.#line = row.line;
    this.#facts.read(row, student);
    this.#totals?.read(row, student);
    this.#timeline?.read(row);
    if (this.#weightOf) this.#weight = this.#weightOf(row);
  }

  /** Adds an answer that earned this share of the marks. NaN is an attempt with no answer. */
  add(student: number, item: number, share: number): void {
    const limit = this.sheet.limits.responses;
    if (this.#length === limit) throw this.sheet.tooMany(limit, "response", this.#line);
    this.#student.push(student);
    this.#item.push(item);
    this.#outcome.push(this.marker.outcome(share));
    if (share > 0 && share !== 1) {
      this.#parts.push(this.#length);
      this.#parts.push(share);
    }
    this.#length++;
    if (this.#hasMore) this.#addRest(student, item, share);
  }

  #addRest(student: number, item: number, share: number): void {
    if (this.#links) this.#skillSets.push(this.#skillSet);
    this.#totals?.add(student, item, share, this.marker.fullMarks[item]);
    this.#timeline?.push();
    if (this.#weightOf) this.#weights.push(this.#weight);
    this.marker.choices?.push();
  }

  async finish(students: Ids, items: Ids): Promise<Answers> {
    const { sheet } = this;
    const { attempt: keep = "first", signal } = sheet.options;
    const [student, item] = [this.#student.finish(), this.#item.finish()];
    const [outcome, skillSet] = [this.#outcome.finish(), this.#skillSets.finish()];
    const credit = this.marker.credit(this.#parts.finish(), item, outcome);
    const pairs = { studentIds: students.list, itemIds: items.list, student, item };
    async function matters(one: Float64Array, other?: Float64Array): Promise<boolean> {
      const [first, second] = [outcome.slice(), outcome.slice()];
      const { attempts } = await dropRepeats({ ...pairs, outcome: first, order: one }, { keep });
      if (!other) return attempts > 0 && keep !== "all";
      await dropRepeats({ ...pairs, outcome: second, order: other }, { keep });
      return first.some((value, at) => value !== second[at]);
    }
    const timing = await this.#timeline?.finish(student, students.list.length, matters);
    const { rank, order, time } = timing ?? {};
    const copiesAmong = this.#copyFinder(skillSet, outcome, !!rank);
    const raw = { ...pairs, outcome, order: rank };
    const mayTurn = this.#mayTurnToPractice();
    const repeats = await dropRepeats(raw, { keep: mayTurn ? "all" : keep, signal, copiesAmong });
    if (mayTurn) {
      const more = { time, order, skillSet: this.#links && skillSet };
      const all = { ...pairs, ...more, correct: outcome };
      const log = repeats.copies > 0 ? selectResponses(all, (at) => outcome[at] !== DROPPED) : all;
      sheet.settlePractice(whyPlainPractice(log, repeats.attempts));
      if (!sheet.options.overTime && repeats.attempts > 0) await dropRepeats(raw, { keep, signal });
    }
    if (sheet.options.overTime) this.#timeline?.warnOfUntimed();
    this.#report(repeats);
    const [weight, option] = [this.#weights.finish(), this.marker.choices?.finish()];
    const all = { student, item, weight, order, time, credit, option, skillSet, correct: outcome };
    const { skillSet: sets, ...kept } = keepAnswers(all, outcome);
    if (!kept.correct?.length) throw sheet.error(`there are no answers. ${sheet.listColumns()}`);

    const [studentIds, studentsWere] = this.#usedIds(students, kept.student);
    const [itemIds, itemsWere] = this.#usedIds(items, kept.item);
    const links = this.#links?.finish(items.list, itemIds);
    const fullMarks = Float32Array.from(itemsWere, (at) => this.marker.fullMarks[at] ?? 1);
    this.#totals?.finish(fullMarks, !!this.marker.choices);
    const { bundles, quizzes, names, wordings, ...ofItems } =
      this.#itemFacts?.finish(items.list, itemsWere) ?? {};
    const hasUnequalMarks = sheet.options.pass === undefined &&
      fullMarks.every(Number.isFinite) && fullMarks.some((marks) => marks !== fullMarks[0]);
    let responses: Attempts = {
      studentIds,
      itemIds,
      ...kept,
      ...(credit || hasUnequalMarks) && { fullMarks },
      ...bundles && { bundles },
      ...links && { skillSet: sets, skillSets: links.sets, skillIds: links.q.skills },
      ...repeats.attempts > 0 && sheet.options.attempt !== "all" &&
        { repeatsLeftOut: repeats.attempts },
    };
    responses = this.marker.choices?.addTo(responses, itemsWere) ?? responses;
    responses = interpretWeights(sheet, responses);
    responses = this.#facts.addTo(responses, studentsWere);
    const headed = new Map(sheet.items.map(({ id, wording }) => [id, wording]));
    const clues = {
      ...{ fullMarks, quizzes, names, leftOut: sheet.leftOut },
      wordings: wordings ?? (headed.size > 0 ? itemIds.map((id) => headed.get(id)) : undefined),
      ...this.#facts.clues(studentsWere),
    };
    const answered = new Set(studentsWere);
    const unanswered = students.list.filter((_, at) => !answered.has(at));
    return {
      responses,
      clues,
      ...ofItems,
      ...links && { q: links.q },
      ...unanswered.length > 0 && { unanswered },
    };
  }

  /** A term is judged as a whole, and doubtful times need a reading of their own. */
  #mayTurnToPractice(): boolean {
    const { sheet } = this;
    return !!sheet.options.overTimeIfPractice && sheet.layout === "long" && !sheet.one("quiz") &&
      !this.#timeline?.isUnclear && !passesOverTimes(sheet);
  }

  /**
   * One answer may have a row for each of its skills, and a true repeat names a skill again. So the
   * nth row with some skills belongs to the nth answer, if its outcome is the same.
   */
  #copyFinder(
    skillSet: Uint32Array,
    outcome: Uint8Array,
    isOrdered: boolean,
  ): RepeatRule["copiesAmong"] {
    const links = this.#links?.varyWithinItems ? this.#links : undefined;
    const areCopies = isOrdered && this.sheet.platform?.writesCopies;
    if (!links && !areCopies) return undefined;
    return (rows) => {
      const [answers, seen] = [[] as number[], new Map<number, number>()];
      return rows.filter((row) => {
        const nth = areCopies ? 0 : seen.get(skillSet[row]) ?? 0;
        seen.set(skillSet[row], nth + 1);
        const answer = answers[nth];
        const isAlike = answer !== undefined && outcome[answer] === outcome[row];
        const union = isAlike ? links?.union(skillSet[answer], skillSet[row]) : undefined;
        if (union !== undefined) skillSet[answer] = union;
        const isCopy = union !== undefined || (areCopies && answer !== undefined);
        if (!isCopy) answers.push(row);
        return isCopy;
      });
    };
  }

  #report({ attempts, copies }: Repeats): void {
    const { sheet } = this;
    const { attempt } = sheet.options;
    sheet.leaveOut("rows that repeat an answer", copies);
    if (attempt === "all") sheet.found.repeatsKept = attempts;
    if (attempts === 0 || attempt === "all") return;
    const order = `by ${sheet.one("order")?.label ?? "their place in the file"}`;
    sheet.leaveOut(`answers from ${attempt === "last" ? "earlier" : "later"} attempts`, attempts);
    if (attempt !== undefined) return;
    const again = `Students answered an item again ${counted(attempts, "time")}.`;
    const columns = say`${setting("studentColumn")} or ${setting("itemColumn")}`;
    sheet.warn(
      "repeated-answers",
      say`${again} The first attempt counts, ${order}; ${
        setting("attempt")
      } changes that. If different students or items share an id, choose other columns with ${columns}.`,
    );
  }

  /** The ids that have answers, and the positions that they had. */
  #usedIds({ kind, list }: Ids, positions: Uint32Array): [string[], number[]] {
    const used = dropUnused(list.length, positions);
    this.sheet.leaveOut(`${kind}s with no answers`, list.length - used.length);
    return [used.map((at) => list[at]), used];
  }
}

/** Moves the answers that count to the front of each column, and drops the empty columns. */
function keepAnswers<T extends Record<string, Numbers | undefined>>(
  all: T,
  outcome: Uint8Array,
): T {
  const columns = Object.entries(all).filter(([, values]) => values?.length) as [string, Numbers][];
  // Order and time may be one array.
  const arrays = [...new Set(columns.map(([, values]) => values))];
  let kept = 0;
  for (let start = 0, end = 0; start < outcome.length; start = ++end) {
    end = endOfRun(outcome, end);
    if (kept < start && start < end) {
      for (const values of arrays) values.copyWithin(kept, start, end);
    }
    kept += end - start;
  }
  return Object.fromEntries(columns.map(([name, values]) => [name, values.subarray(0, kept)])) as T;
}

function endOfRun(outcome: Uint8Array, at: number): number {
  while (at < outcome.length && outcome[at] <= RIGHT) at++;
  return at;
}
