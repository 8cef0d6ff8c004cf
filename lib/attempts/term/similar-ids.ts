import { type Notice, notice } from "../../notices/notice.ts";
import { say, setting } from "../../text/message.ts";
import { printable } from "../../text/wording.ts";
import type { Attempts } from "../types.ts";
import { nameKey } from "./students.ts";

const MOST_LISTED = 500;
/** Shorter ids differ by one character as a matter of course. */
const SLIP = { shortest: 5, longest: 80, mostStudents: 20_000 };

/** Lists the ids that may be one student, or one item, but were kept apart. */
export function similarIds(responses: Attempts): Notice[] {
  const { studentIds, itemIds } = responses;
  const pairs = new Map(
    [...alike(studentIds), ...slips(responses)].map((pair) => [String(pair), pair]),
  );
  const students = Array.from(pairs.values(), (pair) => pair.map((who) => studentIds[who]));
  const items = alike(itemIds).map((pair) => pair.map((item) => itemIds[item]));
  const inWords = (all: string[][]): string =>
    all.slice(0, MOST_LISTED).map((pair) => pair.map((id) => `"${printable(id)}"`).join(" and "))
      .join("; ") +
    (all.length > MOST_LISTED ? ` and ${all.length - MOST_LISTED} more pairs` : "");
  return [
    students.length > 0 && notice(
      "similar-students",
      "warning",
      say`${inWords(students)} count as different students. To join two, list them on one row of ${
        setting("same")
      }.`,
      { students: students.flat() },
    ),
    items.length > 0 &&
    notice("similar-items", "warning", `${inWords(items)} count as different items.`, {
      items: items.flat(),
    }),
  ].filter((one) => one !== false);
}

/** Ids that differ only in case, spacing or a final stop, or as `7` and `7.0` do. */
function alike(ids: readonly string[]): number[][] {
  if (ids.every((id) => /^[a-z\d_-]+$/.test(id))) return [];
  const seen = new Map<string, number>();
  const pairs: number[][] = [];
  ids.forEach((id, at) => {
    const plain = id.normalize("NFKC").toLowerCase().replace(/\s+/g, "").replace(
      /^(\d+)\.0$|\.$/,
      "$1",
    );
    if (seen.has(plain)) pairs.push([seen.get(plain)!, at]);
    else seen.set(plain, at);
  });
  return pairs;
}

/**
 * Over a term, a slip in an id makes two students who never sat the same quiz. Their ids differ in
 * one character, in an address's domain or in the order of a name's words, or their names agree.
 */
function slips({ studentIds, studentNames, student, quiz }: Attempts): number[][] {
  if (!quiz || studentIds.length > SLIP.mostStudents) return [];
  const sat = studentIds.map(() => new Set<number>());
  quiz.forEach((own, at) => sat[student[at]].add(own));
  const seen = new Map<string, number[]>();
  return studentIds.flatMap((given, who) => {
    const id = given.toLowerCase();
    const mayBeSlip = id.length >= SLIP.shortest && id.length <= SLIP.longest;
    const keys = new Set([
      id.split("@")[0],
      nameKey(id),
      nameKey(studentNames?.[who] || id),
      // Two ids that differ in one character are alike once each loses one.
      ...Array.from(mayBeSlip ? id : "", (_, at) => id.slice(0, at) + id.slice(at + 1)),
      id,
    ]);
    const others = new Set([...keys].flatMap((key) => seen.get(key) ?? []));
    for (const key of keys) seen.set(key, [...seen.get(key)?.slice(-50) ?? [], who]);
    return [...others].filter((other) => ![...sat[who]].some((one) => sat[other].has(one)))
      .map((other) => [other, who]);
  });
}
