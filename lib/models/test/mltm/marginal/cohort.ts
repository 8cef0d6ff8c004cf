// The answers as the estimator sees them. Students, items and groups are taken in an order that follows
// from the answers themselves, so that the order of a file's rows and columns changes nothing.
import { recordsOf, sortResponses } from "../../../../attempts/views/records.ts";
import type { StepResponses } from "../../../../attempts/views/steps.ts";
import { sum } from "../../../../statistics/moments.ts";
import { nthSmallest, orderOfKeys } from "../../../../statistics/order.ts";
import type { Records } from "../../../../wasm/records.ts";
import { answersOf, positionsUpTo, StoredRecords } from "../../../../wasm/stored-records.ts";
import type { TrainingData } from "../../../../wasm/tiling.ts";

/** A student who repeats items more than this many times as often as is usual counts for less. */
const MOST_REPEATS = 4;
const LEAST_WEIGHT = 1e-6;

/** Its records are the responses', in their positions, but with items and groups numbered afresh. */
export interface Cohort
  extends Pick<TrainingData, "records" | "group" | "samplingWeight" | "isLaterStep"> {
  readonly items: number;
  readonly responses: StepResponses;
  /** The records with the responses' own numbers. */
  readonly givenRecords: Records;
  readonly everyone: Uint32Array;
  /** For each student, a number that those who answered the same items share. */
  readonly forms: Uint32Array;
  /** Each item's and group's position in the responses. Students with no group make a last one. */
  readonly itemOrder: Uint32Array;
  readonly groupOrder?: readonly number[];
  /** The number of answers, by their weights, that nine records in ten do not pass. */
  readonly longRecord: number;
  /** Whether any student answered an item twice. */
  readonly hasRepeats: boolean;
  /** For each item in a bundle, the bundle's id. */
  readonly bundles?: readonly (string | undefined)[];
}

/** `responses` must be in order of student and item. With `shared`, threads can work on its records. */
export function cohortOf(responses: StepResponses, shared: boolean): Cohort {
  const { studentIds, itemIds, groupIds = [], leadStep } = responses;
  const givenRecords = recordsOf(responses);
  const records = new StoredRecords(givenRecords, itemIds.length, shared);
  const byItem = records.itemKeys();
  const lead = (item: number): number => leadStep?.[item] ?? item;
  const itemOrder = Uint32Array.from(itemIds.keys()).sort((a, b) =>
    byItem[lead(a)] - byItem[lead(b)] || byText(itemIds[lead(a)], itemIds[lead(b)]) || a - b
  );
  const { keys, forms, distinct } = records.renumber(ranksOf(itemOrder));
  const hasRepeats = sum(distinct) < records.answers;
  const groupOrder = responses.group && orderGroups(responses.group, groupIds);
  const groupRanks = ranksOf(groupOrder ?? []);
  const group = responses.group?.map((own) => groupRanks[Math.min(own, groupIds.length)]);
  const samplingWeight = hasRepeats || responses.samplingWeight
    ? influence(givenRecords, distinct, responses.samplingWeight)
    : undefined;
  const everyone = orderOfKeys(keys, (a, b) =>
    (group ? group[a] - group[b] : 0) ||
    (samplingWeight ? samplingWeight[a] - samplingWeight[b] : 0) ||
    byText(studentIds[a], studentIds[b]));
  return {
    responses,
    givenRecords,
    records,
    group,
    items: itemIds.length,
    samplingWeight,
    isLaterStep: leadStep && Uint8Array.from(itemOrder, (item) => Number(leadStep[item] !== item)),
    everyone,
    forms,
    itemOrder,
    groupOrder,
    longRecord: longRecord(givenRecords),
    hasRepeats,
  };
}

/**
 * A cohort of only these students, in which everybody and everything is named and placed by the
 * cohort's own order. Items keep their numbers.
 */
export function anonymous(cohort: Cohort, students: Uint32Array, shared: boolean): Cohort {
  const { givenRecords: { firstResponse, item, correct, weight }, group, isLaterStep } = cohort;
  const ranks = ranksOf(cohort.itemOrder);
  const count = answersOf(cohort.records, students);
  const [student, positions] = [new Uint32Array(count), new Uint32Array(count)];
  let to = 0;
  students.forEach((who, place) => {
    for (let at = firstResponse[who]; at < firstResponse[who + 1]; at++) {
      student[to] = place;
      positions[to++] = at;
    }
  });
  const names = (length: number): string[] => Array.from(positionsUpTo(length), String);
  const groups = cohort.groupOrder?.length ?? 0;
  let lead = 0;
  const responses: StepResponses = {
    ...sortResponses({
      studentIds: names(students.length),
      itemIds: names(cohort.items),
      student,
      item: positions.map((at) => ranks[item[at]]),
      correct: new Uint8Array(count).map((_, at) => correct[positions[at]]),
      weight: weight && Float32Array.from(positions, (at) => weight[at]),
      group: group && Uint16Array.from(students, (who) => group[who]),
      groupIds: names(groups),
    }),
    leadStep: isLaterStep &&
      Uint32Array.from(isLaterStep, (isLater, at) => isLater ? lead : lead = at),
  };
  const { samplingWeight, forms } = cohort;
  const givenRecords = recordsOf(responses);
  const records = new StoredRecords(givenRecords, cohort.items, shared);
  return {
    ...cohort,
    responses,
    records,
    givenRecords,
    group: responses.group,
    everyone: records.everyone,
    forms: students.map((who) => forms[who]),
    samplingWeight: samplingWeight && Float32Array.from(students, (who) => samplingWeight[who]),
    itemOrder: positionsUpTo(cohort.items),
    groupOrder: cohort.groupOrder && [...positionsUpTo(groups)],
  };
}

/** Where each of 0, 1, 2… stands in `order`. */
export function ranksOf(order: ArrayLike<number>): Uint32Array {
  const ranks = new Uint32Array(order.length);
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
  return ranks;
}

function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function orderGroups(group: Uint16Array, ids: readonly string[]): number[] {
  const order = [...ids.keys()].sort((a, b) => byText(ids[a], ids[b]));
  return group.some((own) => own >= ids.length) ? [...order, ids.length] : order;
}

function longRecord({ firstResponse, weight }: Records): number {
  const lengths = new Float32Array(firstResponse.length - 1).map((_, who) =>
    weight
      ? sum(weight.subarray(firstResponse[who], firstResponse[who + 1]))
      : firstResponse[who + 1] - firstResponse[who]
  );
  return Math.max(1, Math.round(nthSmallest(lengths, Math.floor(0.9 * lengths.length))));
}

/** How much each student counts towards the items and the population, about 1, unless all count alike. */
function influence(
  { firstResponse }: Records,
  distinct: Uint32Array,
  given?: Float32Array,
): Float32Array | undefined {
  const repeats = new Float32Array(distinct.length).map((_, who) =>
    (firstResponse[who + 1] - firstResponse[who]) / distinct[who] || 1
  );
  const most = MOST_REPEATS * repeats.toSorted()[repeats.length >> 1];
  if (!given && repeats.every((times) => times <= most)) return undefined;
  const usual = given && sum(given.toSorted()) / given.length;
  return repeats.map((times, who) =>
    Math.max(LEAST_WEIGHT, (usual ? given[who] / usual : 1) * Math.min(1, most / times))
  );
}
