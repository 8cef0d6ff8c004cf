import { say, setting } from "../../text/message.ts";
import { Sheet } from "../sheet/sheet.ts";
import type { Attempts, Pairs } from "../types.ts";
import { inferredBlanks, statedBlanks } from "../views/blanks.ts";
import { appended, positionsIn } from "../views/records.ts";
import { GrowingArray } from "./growing-array.ts";
import type { PairWalk } from "./pairs.ts";

/** Pairs by the positions that their ids had while the file was read. */
class Cells {
  readonly student = new GrowingArray(Uint32Array);
  readonly item = new GrowingArray(Uint32Array);

  add(student: number, item: number): void {
    this.student.push(student);
    this.item.push(item);
  }

  /** Those whose ids are among the answers', by their positions there. */
  among({ studentIds, itemIds }: Pairs, ids: PairWalk): Pick<Pairs, "student" | "item"> {
    const students = positionsIn(studentIds, ids.students.list);
    const items = positionsIn(itemIds, ids.items.list);
    const [student, item] = [this.student.finish(), this.item.finish()];
    const isKept = (_: number, at: number): boolean =>
      students[student[at]] >= 0 && items[item[at]] >= 0;
    return {
      student: student.filter(isKept).map((at) => students[at]),
      item: item.filter(isKept).map((at) => items[at]),
    };
  }
}

/** Notes the cells that gave no answer, and works out which of them were skipped. */
export class Unanswered {
  /** Of all that are blank. */
  count = 0;
  /** A long file's rows with no outcome, or what a platform marks as skipped. */
  readonly stated = new Cells();
  /** Answers that await marking, which are no skips. */
  readonly unmarked = new Cells();

  blanks(sheet: Sheet, responses: Attempts, ids: PairWalk): Found | undefined {
    const { options, platform, layout } = sheet;
    if (this.count === 0 || options.blank || options.overTime || platform?.marksSkips) {
      return undefined;
    }
    const [stated, unmarked] = [this.stated, this.unmarked].map((cells) =>
      cells.among(responses, ids)
    );
    const { studentIds, itemIds, student, item } = responses;

    const given = {
      ...{ studentIds, itemIds },
      student: appended(student, unmarked.student),
      item: appended(item, unmarked.item),
    };
    // A long file with a row for every pair is a wide one turned, and says no more than that does.
    const isStated = layout === "long"
      ? given.item.length + stated.item.length < studentIds.length * itemIds.length
      : platform?.finished !== undefined;
    if (
      options.earlier?.studentIds.length === 0 && !isStated &&
      itemIds.length < ids.items.list.length
    ) {
      const remedy = say`If they were skipped, use ${setting("blank", "wrong")}.`;
      sheet.warn("empty-items", say`Questions that nobody answered count as not asked. ${remedy}`);
    }
    if (options.earlier && !isStated) return blanksBeside(options.earlier, given, ids.items.list);
    const blanks = isStated ? statedBlanks(given, stated) : inferredBlanks(given);
    return blanks && { blanks };
  }
}

type Found = Pick<Attempts, "blanks"> & Partial<Pick<Attempts, "itemIds">>;

/**
 * A few students to be scored cannot show what was set, so they are judged beside the model's own.
 * An item of the model that all of them left empty joins their `itemIds`.
 */
function blanksBeside(
  earlier: Pairs,
  given: Pairs,
  headings: readonly string[],
): Found | undefined {
  const known = new Set(earlier.itemIds);
  const itemIds = [...new Set([...given.itemIds, ...headings.filter((id) => known.has(id))])];
  const places = positionsIn(itemIds, earlier.itemIds);
  const isShared = (_: number, at: number): boolean => places[earlier.item[at]] >= 0;
  // Where some items are new to the model, its students would seem to have skipped those.
  const others = itemIds.every((id) => known.has(id))
    ? earlier
    : { ...earlier, student: new Uint32Array(), item: new Uint32Array() };
  const count = given.studentIds.length;
  const all = inferredBlanks({
    studentIds: [...given.studentIds, ...others.studentIds],
    itemIds,
    student: appended(given.student, others.student.filter(isShared).map((who) => count + who)),
    item: appended(given.item, others.item.filter(isShared).map((item) => places[item])),
  });
  const end = all ? all.student.findLastIndex((who) => who < count) + 1 : 0;
  if (!all || end === 0) return undefined;
  const blanks = {
    student: all.student.slice(0, end),
    item: all.item.slice(0, end),
    isSure: all.isSure.slice(0, end),
  };
  return { itemIds, blanks };
}
