import { say, setting } from "../../text/message.ts";
import { listed } from "../../text/wording.ts";
import { Sheet } from "../sheet/sheet.ts";
import type { Attempts, Blanks, Pairs } from "../types.ts";
import { inferredBlanks, statedBlanks } from "../views/blanks.ts";
import { positionsIn } from "../views/records.ts";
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

  blanks(sheet: Sheet, responses: Attempts, ids: PairWalk): Blanks | undefined {
    const { options, platform, layout } = sheet;
    if (this.count === 0 || options.blank || options.overTime || platform?.marksSkips) {
      return undefined;
    }
    const [stated, unmarked] = [this.stated, this.unmarked].map((cells) =>
      cells.among(responses, ids)
    );
    const { studentIds, itemIds, student, item } = responses;
    const known = new Set(itemIds);
    const empty = ids.items.list.filter((id) => !known.has(id));
    if (options.earlier && layout !== "long" && empty.length > 0) {
      const text = say`Nobody answered ${
        listed(empty)
      }, so scores take that as not asked. If it was skipped, use ${setting("blank", "wrong")}.`;
      sheet.warn("empty-items", text, { items: empty });
    }
    const given = {
      ...{ studentIds, itemIds },
      student: joined(student, unmarked.student),
      item: joined(item, unmarked.item),
    };
    // A long file with a row for every pair is a wide one turned, and says no more than that does.
    const isStated = layout === "long"
      ? given.item.length + stated.item.length < studentIds.length * itemIds.length
      : platform?.finished !== undefined;
    return isStated ? statedBlanks(given, stated) : inferredBlanks(given);
  }
}

function joined(first: Uint32Array, second: Uint32Array): Uint32Array {
  if (second.length === 0) return first;
  const all = new Uint32Array(first.length + second.length);
  all.set(first);
  all.set(second, first.length);
  return all;
}
