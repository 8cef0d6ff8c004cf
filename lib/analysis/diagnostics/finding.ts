import { type About, type Notice, notice } from "../../notices/notice.ts";
import type { Text } from "../../text/message.ts";

/** Each kind of finding, most urgent first: what was seen, what to do in brief, and at length. */
export const FINDING_KINDS = {
  "unlinked-groups": {
    title: "Students who share no items",
    action: "Do not compare these groups",
    advice: "To compare them, give both a few of the same items, or anchor both to one test.",
  },
  "wrong-key": {
    title: "Items that strong students miss",
    action: "Check the key",
    advice: "If the key is wrong, correct it and fit again. If it is right, look in the wording " +
      "for a trap that catches those who know more, and drop the item until it is mended.",
  },
  "drifted-item": {
    title: "Anchor items that have drifted",
    action: "Stop anchoring on these",
    advice: "They may have leaked, been taught or been reworded, and they pull the whole scale. " +
      "Give them new ids and fit again.",
  },
  "item-misfit": {
    title: "Items that fit badly",
    action: "Rewrite or drop",
    advice: "Read them for ambiguity, or for something that the other items do not ask.",
  },
  "dif": {
    title: "Items that work differently between groups",
    action: "Review for fairness",
    advice: "Students with the same score on the test fared differently on them. Only reading an " +
      "item can tell whether the cause is something that the test is meant to measure.",
  },
  "constant-item": {
    title: "Items that everyone passed or failed",
    action: "Replace",
    advice: "They tell no students apart. If nobody passed, check the key.",
  },
  "dependent-items": {
    title: "Items that depend on each other",
    action: "Keep one of each pair",
    advice: "One may repeat the other or give it away. Counting both makes intervals too narrow.",
  },
  "unused-option": {
    title: "Options that next to nobody chooses",
    action: "Write better wrong options",
    advice: "They tempt no one, so the item is easier to guess than it looks. Scores are unharmed.",
  },
  "missing-q-entry": {
    title: "Needs that the Q-matrix lacks",
    action: "Add to the Q-matrix",
    advice: "If the item's content agrees, add the entry and fit again.",
  },
  "unsupported-q-entry": {
    title: "Entries of the Q-matrix that the answers contradict",
    action: "Check the Q-matrix",
    advice: "If the item can be solved without the skill, remove the entry and fit again.",
  },
  "thin-skill": {
    title: "Skills with too little behind them",
    action: "Add items",
    advice: "Add items that need them, or merge them with others, before you act on their levels.",
  },
  "alike-skills": {
    title: "Skills that the answers cannot tell apart",
    action: "Merge",
    advice: "Read them as one skill: a student's differences between them are mostly noise.",
  },
  "redundant-skill": {
    title: "Skills that add nothing to the total",
    action: "Report the total instead",
    advice: "A high reliability here is borrowed from the other skills. To report such a skill " +
      "on its own, give it more items.",
  },
  "student-misfit": {
    title: "Students whose answers fit badly",
    action: "Read these scores with care",
    advice: "Guessing, haste, help and unusual schooling all look like this. It proves none of " +
      "them: it only says that the levels describe these students poorly.",
  },
  "no-learning": {
    title: "Skills that show no learning",
    action: "Change the practice",
    advice: "Practice is not helping. Look at the feedback and the teaching, or whether the " +
      "items really share one skill.",
  },
  "never-mastered": {
    title: "Skills that few students master",
    action: "Teach again",
    advice: "Students stop well short of it. Teach it again, add easier steps, or give more " +
      "practice.",
  },
  "known-already": {
    title: "Skills that students knew already",
    action: "Move on",
    advice: "Practice here adds little. The time may be better spent on other skills.",
  },
  "map-no-better": {
    title: "A skill map that does not help",
    action: "Rethink the skills",
    advice: "Levels in its skills say little more than the overall share right. Mend the map, or " +
      "fit without it to have one found.",
  },
  "skill-to-split": {
    title: "Skills to split",
    action: "Split these skills",
    advice: "Their parts are learned apart, so one level for both hides who lacks which.",
  },
  "skills-to-merge": {
    title: "Skills to merge",
    action: "Merge these skills",
    advice: "Each foretells the other as it does itself, so one level for both is surer.",
  },
  "item-to-move": {
    title: "Items that seem mis-tagged",
    action: "Move these items",
    advice: "Their answers follow other skills than those they are tagged with. Read them first.",
  },
  "item-to-link": {
    title: "Items that seem to need another skill too",
    action: "Link these items",
    advice: "Students who are weak in the other skill miss them more than their tags explain.",
  },
} as const;

export type FindingKind = keyof typeof FINDING_KINDS;

export type Finding = Notice<FindingKind>;

/** A fault that is both sure and large enough to matter. */
export function finding(kind: FindingKind, about: Partial<About>, text: Text): Finding {
  return notice(kind, "warning", text, about);
}

/** A sign of a fault that chance alone could have made. */
export function doubt(kind: FindingKind, about: Partial<About>, text: Text): Finding {
  return notice(kind, "warning", text, { ...about, certainty: "possible" });
}

export function isFirm({ certainty }: Finding): boolean {
  return certainty === "firm";
}

/** Firm findings apart from doubts, each most urgent first. */
export function splitByCertainty(
  all: readonly Finding[],
): { findings: Finding[]; worthALook: Finding[] } {
  const sorted = groupFindings(all).flatMap(({ findings }) => findings);
  return { findings: sorted.filter(isFirm), worthALook: sorted.filter((one) => !isFirm(one)) };
}

export interface FindingGroup {
  readonly kind: FindingKind;
  readonly title: string;
  readonly action: string;
  readonly advice: string;
  readonly findings: readonly Finding[];
}

/** The kinds that occur, most urgent first. */
export function groupFindings(all: readonly Finding[]): FindingGroup[] {
  return (Object.keys(FINDING_KINDS) as FindingKind[]).flatMap((kind) => {
    const findings = all.filter((finding) => finding.kind === kind);
    return findings.length > 0 ? { kind, ...FINDING_KINDS[kind], findings } : [];
  });
}
