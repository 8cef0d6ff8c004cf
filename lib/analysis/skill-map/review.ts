// All that the page for a log's skill map shows, as plain JSON.
import { changed, itemsBySkill, mapOf } from "../../maps/changes.ts";
import { searchOf } from "../../maps/check-model.ts";
import { embeddings, observedCurves } from "../../maps/picture.ts";
import type { Search } from "../../maps/search.ts";
import { qMatrix } from "../../models/items.ts";
import type { MapRecord } from "../../models/map-record.ts";
import type { LearningModel } from "../../models/model.ts";
import { sum } from "../../statistics/moments.ts";
import { principalPlane, tsnePlane } from "../../statistics/projection.ts";
import { countAnswers } from "../diagnostics/counts.ts";
import {
  type Changes,
  changesOf,
  describeChange,
  describeEvidence,
  isConvincing,
} from "./changes.ts";
import { describeOrigin } from "./origin.ts";

const [MOST_DRAWN_SKILLS, MOST_DRAWN_ITEMS] = [8, 160];
/** With fewer points, t-SNE scatters them at random. */
const FEWEST_FOR_TSNE = 80;
const MOST_CURVES = 4;
const TYPICAL_ITEMS = 3;

export interface MapReview {
  readonly origin: readonly string[];
  readonly ranking?: MapRecord["ranking"];
  readonly skills: readonly { name: string; items: number; typical: readonly string[] }[];
  /** The most answered items of the most practised skills. `skill` is a position in `skills`. */
  readonly points: readonly {
    id: string;
    skill: number;
    x: number;
    y: number;
    isChanged: boolean;
  }[];
  /** Whether the changes were made, or are only proposed. */
  readonly isApplied: boolean;
  readonly changes: readonly ChangeReview[];
}

export interface ChangeReview {
  readonly action: string;
  readonly evidence: string;
  readonly isClear: boolean;
  /** The curves of the skills that it touches, in the given map and after all the changes. */
  readonly before: readonly NamedCurve[];
  readonly after: readonly NamedCurve[];
}

export interface NamedCurve {
  readonly name: string;
  /** The share right at each try. */
  readonly shares: readonly number[];
}

export function reviewMap(model: LearningModel): MapReview {
  const [search, list] = [searchOf(model), changesOf(model)];
  const { itemIds } = model.responses;
  const { answers } = countAnswers(model.responses, "item");
  const members = itemsBySkill(mapOf(qMatrix(model)))
    .map((items) => items.sort((a, b) => answers[b] - answers[a]));
  const skills = members.map((items, skill) => ({
    name: model.skills[skill],
    items: items.length,
    typical: (model.map?.found?.typical[skill] ?? items.slice(0, TYPICAL_ITEMS)).map((at) =>
      itemIds[at]
    ),
  }));
  return {
    origin: describeOrigin(model),
    ...model.map?.ranking && { ranking: model.map.ranking },
    skills,
    points: search && skills.length > 1 ? drawn(model, search, members, list) : [],
    isApplied: list?.isApplied ?? false,
    changes: search && list ? reviewed(model, search, list) : [],
  };
}

function drawn(
  model: LearningModel,
  search: Search,
  members: readonly number[][],
  list?: Changes,
): MapReview["points"] {
  const { answeredBy } = search.residuals.all;
  const sizes = members.map((items) => sum(items.map((item) => answeredBy[item])));
  const skills = [...members.keys()].sort((a, b) => sizes[b] - sizes[a]).slice(
    0,
    MOST_DRAWN_SKILLS,
  );
  const each = Math.floor(MOST_DRAWN_ITEMS / skills.length);
  const skillOf = new Map(
    skills.flatMap((skill) => members[skill].slice(0, each).map((item) => [item, skill])),
  );
  const items = [...skillOf.keys()].filter((item) => answeredBy[item] > 0);
  if (items.length < 2 * skills.length) return [];
  const moved = new Set(
    list?.changes.flatMap(({ kind, items }) => kind === "merge" || kind === "split" ? [] : items),
  );
  // The changed map's skills make the axes, so that the parts of a skill to split lie apart.
  const best = list ? changed(mapOf(list), list.changes) : mapOf(qMatrix(model));
  const rows = embeddings(search, best, items, [...new Set(items.flatMap((at) => best.needs[at]))]);
  const places = items.length < FEWEST_FOR_TSNE ? principalPlane(rows).points : tsnePlane(rows, 1);
  return items.map((item, at) => ({
    id: model.responses.itemIds[item],
    skill: skillOf.get(item)!,
    x: places[at][0],
    y: places[at][1],
    isChanged: moved.has(item),
  }));
}

function reviewed(model: LearningModel, search: Search, list: Changes): ChangeReview[] {
  if (list.changes.length === 0) return [];
  const [before, after] = [[], list.changes]
    .map((changes) => observedCurves(search, changed(mapOf(list), changes)));
  return list.changes.map((change) => {
    const curves = (all: number[][]): NamedCurve[] =>
      [...change.from, ...change.to].filter((skill) => all[skill]?.length > 0)
        .slice(0, MOST_CURVES).map((skill) => ({ name: list.skills[skill], shares: all[skill] }));
    return {
      action: describeChange(change, list, model.responses.itemIds),
      evidence: describeEvidence(change.evidence),
      isClear: isConvincing(change.evidence, model),
      before: curves(before),
      after: curves(after),
    };
  });
}
