// Findings about items that work differently between groups.
import type { TestModel } from "../../models/model.ts";

import { type Notice, notice } from "../../notices/notice.ts";
import { listed, quoted } from "../../text/wording.ts";
import { describeDif, type ItemDif, worksDifferently } from "../groups/dif.ts";
import { FEWEST_IN_GROUP, groupMembers } from "../groups/members.ts";
import { doubt, type Finding, finding } from "./finding.ts";
import { standsOut } from "./significance.ts";

/** With fewer students than this, a difference of one logit is as often missed as found. */
const SMALL_GROUP = 100;
const MOST_NAMED = 3;

/** A class of B or C is a firm finding if it also stands out among all items and groups. */
export function difFindings({ responses }: TestModel, dif: readonly ItemDif[][]): Finding[] {
  const tests = dif.flat().filter(({ p }) => p !== null).length;
  const size = ({ delta }: ItemDif): number => Math.abs(delta!);
  return dif.flatMap((all, item) => {
    const flagged = all.filter(worksDifferently).sort((a, b) => size(b) - size(a));
    const sure = flagged.filter(({ p }) => standsOut(p!, tests));
    // Among many groups, chance alone would raise a doubt about nearly every item.
    const named = sure.length > 0 ? sure : flagged.filter(({ p }) => standsOut(p!, all.length));
    if (named.length === 0) return [];
    const id = responses.itemIds[item];
    const ways = named.slice(0, MOST_NAMED).map((dif) =>
      `${(dif.smd ?? dif.delta!) < 0 ? "harder" : "easier"} for ${quoted(dif.group)} ` +
      `(${describeDif(dif)})`
    );
    const message = `${quoted(id)} ${sure.length > 0 ? "works" : "may work"} differently: beside ` +
      `students of group ${quoted(responses.groupIds![0])} with the same score, it is ${
        ways.join(", ")
      }${named.length > ways.length ? ", and more" : ""}.`;
    const about = { items: [id], groups: named.map(({ group }) => group) };
    const observation = (sure.length > 0 ? finding : doubt)("dif", about, message);
    return { observation, size: size(named[0]) };
  }).sort((a, b) => b.size - a.size).map(({ observation }) => observation);
}

/** What the sizes of the groups rule out, and what the items do. */
export function groupLimits({ responses }: TestModel, dif: readonly ItemDif[][]): Notice[] {
  const members = groupMembers(responses, responses.studentIds.keys());
  const between = (least: number, most: number): string[] =>
    responses.groupIds!.filter((_, at) => members[at].length >= least && members[at].length < most);
  const subject = (names: string[]): string =>
    names.length > 1 ? `The groups ${listed(names)} are` : `The group ${listed(names)} is`;
  const [tiny, small] = [between(0, FEWEST_IN_GROUP), between(FEWEST_IN_GROUP, SMALL_GROUP)];
  const flagged = dif.filter((all) =>
    all.some(({ p }) => standsOut(p ?? 1, all.length)) && all.some(worksDifferently)
  );
  return [
    tiny.length > 0 && `${subject(tiny)} too small to check whether items work differently, ` +
      `which takes ${FEWEST_IN_GROUP} students.`,
    members[0].length < FEWEST_IN_GROUP && "As the reference group is so small, no group was " +
      "checked. Name a larger one as the reference.",
    small.length > 0 && `${subject(small)} small: with under ${SMALL_GROUP} students, only an ` +
      "item that works very differently would show.",
    2 * flagged.length >= dif.length &&
    "Half or more of the items work differently between the groups, so the " +
      "answers cannot settle which are the sound ones, and the gap between the groups depends on that.",
  ].flatMap((message) => message ? notice("group-limit", "warning", message) : []);
}
