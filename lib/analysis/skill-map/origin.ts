// Where a model's map came from, in words.
import type { MapRecord } from "../../models/map-record.ts";
import type { SkillModel } from "../../models/model.ts";
import { grouped } from "../../statistics/grouped.ts";
import { counted, quoted } from "../../text/wording.ts";

const BASES: Record<string, string> = {
  "outcomes": "It rests on the outcomes: items share a skill if the same students get them right.",
  "order": "It rests on the order of practice, so its skills are the curriculum's units.",
  "order,outcomes": "It rests on the order of practice, so its skills are the curriculum's " +
    "units, as the outcomes amend them.",
};

/** A few sentences, or none for a map that was given and left alone. */
export function describeOrigin({ map = {}, skills }: Pick<SkillModel, "map" | "skills">): string[] {
  return [...ranked(map), ...found(map, skills.length), ...mended(map), ...judged(map)];
}

function ranked({ ranking }: MapRecord): string[] {
  if (!ranking) return [];
  const [first, taken] = [ranking[0], ranking.find(({ isTaken }) => isTaken)!];
  const why = taken.logLoss === undefined
    ? "the fullest, as the students are too few to judge them"
    : taken === first
    ? "which predicts held-out students best"
    : "the best of the file's own, which no other clearly beats";
  return [`Of ${counted(ranking.length, "map")}, this takes ${quoted(taken.name)}, ${why}.`];
}

function found({ found }: MapRecord, skills: number): string[] {
  if (!found) return [];
  const { basis, unplaced, byWording, typical, isTooFew } = found;
  if (isTooFew) {
    return ["There are too few students to judge a skill map, so all items share one skill."];
  }
  if (basis.length === 0) {
    return [
      "No skill map predicted held-out students better than one skill, so all items share one.",
    ];
  }
  const rest = unplaced.length - byWording.length;
  const where = skills > typical.length ? "stay unplaced" : "were put in the largest skill";
  return [
    `A map of ${counted(typical.length, "skill")} was found. ${BASES[basis.join()]}`,
    ...byWording.length > 0
      ? [`Wording placed ${counted(byWording.length, "item")} with too few answers.`]
      : [],
    ...rest > 0
      ? [`With too few answers, ${rest.toLocaleString("en")} of the items ${where}.`]
      : [],
  ];
}

function mended({ mending }: MapRecord): string[] {
  if (!mending) return [];
  const { changes, isApplied, isTooFew } = mending;
  if (isTooFew) {
    return ["There are too few students to confirm a change, so the map is left as it is."];
  }
  if (!isApplied) return ["Held-out students confirmed no change, so the map is left as it is."];
  const kinds = [...grouped(changes, ({ kind }) => kind)].map(([kind, own]) =>
    counted(own.length, kind)
  );
  return [`The map was mended by ${kinds.join(", ")}.`];
}

function judged({ judged, mending }: MapRecord): string[] {
  if (!judged) return [];
  const { logLoss, gain, error, answers, isClear } = judged;
  const rival = mending?.isApplied ? "the given map" : "one skill";
  const verdict = isClear ? "a gain" : gain > 0 ? "too small a gain to be sure of" : "no gain";
  return [
    `On ${counted(answers, "answer")} of students who had no say in it, its log loss is ` +
    `${logLoss.toFixed(4)}, against ${(logLoss + gain).toFixed(4)} for ${rival}: ${verdict} ` +
    `(${gain.toFixed(4)} ± ${error.toFixed(4)}).`,
  ];
}

/** Headings, and then a row for each map. */
export function rankingCells(ranking: NonNullable<MapRecord["ranking"]>): string[][] {
  const [{ logLoss: lowest }] = ranking;
  return [
    ["Map", "Skills", "Items with a skill", ...lowest ? ["Log loss", "Behind the best"] : []],
    ...ranking.map(({ name, skills, items, logLoss, error, isTaken }, at) => [
      isTaken ? `${name} (taken)` : name,
      ...[skills, items].map((count) => count.toLocaleString("en")),
      ...lowest
        ? [
          logLoss!.toFixed(4),
          at === 0 ? "" : `${(logLoss! - lowest).toFixed(4)} ± ${error!.toFixed(4)}`,
        ]
        : [],
    ]),
  ];
}

/** The same for a program to read. */
export function mapFacts(model: Pick<SkillModel, "map" | "skills">): object {
  const { found, ranking, mending, judged } = model.map ?? {};
  return {
    summary: describeOrigin(model).join(" "),
    ...found && { basis: found.basis, unplaced: found.unplaced.length - found.byWording.length },
    ...mending && { changes: mending.isApplied ? mending.changes.length : 0 },
    ranking,
    judged,
  };
}
