import type { VNode } from "preact";
import type { Analysis } from "../../analysis/analyse.ts";
import type { FindingKind } from "../../analysis/diagnostics/finding.ts";
import type { ItemSummary } from "../../analysis/summaries.ts";
import { isLearning } from "../../models/methods.ts";
import { shortened } from "../../text/wording.ts";
import { type Column, DataTable, numberColumn } from "../table.tsx";
import { chance, decimal, level, share, whole } from "./format.ts";
import { Id } from "./links.tsx";

const FLAGS: Partial<Record<FindingKind, string>> = {
  "wrong-key": "key?",
  "item-misfit": "misfit",
  "drifted-item": "drifted",
  "dif": "differs",
  "constant-item": "constant",
  "dependent-items": "dependent",
  "missing-q-entry": "Q?",
  "unsupported-q-entry": "Q?",
};
const MOST_NEEDS = 10;

const MEAN_MARK = numberColumn<ItemSummary>(
  "Mean mark",
  ({ meanMark = null, fullMarks = 1 }) => `${decimal(meanMark)} of ${+fullMarks.toFixed(2)}`,
);
const FIT_COLUMNS: Column<ItemSummary>[] = [
  numberColumn("Correlation", ({ correlation }) => decimal(correlation)),
  numberColumn("Infit", ({ infit }) => decimal(infit)),
];

export function itemColumns(analysis: Analysis): Column<ItemSummary>[] {
  const { items, skills, findings, worthALook, fullMarks } = analysis;
  const flags = new Map([
    ...worthALook.flatMap(({ items }) => items.map((id) => [id, "look"] as const)),
    ...findings.filter(({ kind }) => FLAGS[kind]).reverse()
      .flatMap(({ kind, items }) => items.map((id) => [id, FLAGS[kind]] as const)),
  ]);
  const hasFit = items.some(({ infit }) => infit !== null);
  const needsOf = ({ needs }: ItemSummary): VNode => (
    <>
      {needs.slice(0, MOST_NEEDS).map(({ skill, estimate, high, confidence }) => (
        <span key={skill}>
          {skills.length > 1 && `${shortened(skills[skill].name, 22)} `}
          <b>{level(estimate)}</b>
          {high !== null && <small>{` ±${level(high - estimate)}`}</small>}
          {confidence !== undefined && <small>{` (${chance(confidence)})`}</small>}
        </span>
      ))}
      {needs.length > MOST_NEEDS && `and ${needs.length - MOST_NEEDS} more`}
    </>
  );
  return [
    {
      heading: "Item",
      cell: ({ id }) => (
        <>
          <Id kind="item" id={id} /> {flags.has(id) && <small class="flag">{flags.get(id)}</small>}
        </>
      ),
    },
    numberColumn("Answers", ({ answers }) => whole(answers)),
    ...fullMarks ? [MEAN_MARK] : [],
    numberColumn(fullMarks ? "Full marks" : "Passed", ({ passRate }) => share(passRate)),
    ...hasFit ? FIT_COLUMNS : [],
    numberColumn("Slope", ({ slope }) => decimal(slope)),
    numberColumn("Guess", ({ guess }) => share(guess)),
    numberColumn("Slip", ({ slip }) => share(slip)),
    {
      heading: skills.length > 1 ? "Difficulty in each skill" : "Difficulty",
      cell: needsOf,
      attributes: () => ({ class: "needs" }),
    },
  ];
}

/** How to read `itemColumns`. */
export function ItemsKey({ analysis }: { analysis: Analysis }): VNode {
  const { items, fullMarks } = analysis;
  const others = isLearning(analysis)
    ? "the student's chance in its skills just before, on first tries"
    : "the other answers, and is above 0.2 for a good item";
  const sentences = [
    items.some(({ infit }) => infit !== null) &&
    `Correlation is with ${others}. Infit is about 1 where an item fits.`,
    "Slope is how sharply it divides students. Guess is the chance of passing without the " +
    "skills, and slip of failing with them.",
    items.some(({ needs }) => needs.some(({ high }) => high !== null)) &&
    "A difficulty's ± spans its 90% interval.",
    items.some(({ needs }) => needs[0]?.confidence !== undefined) &&
    "In brackets is the chance that the item needs that skill.",
    fullMarks && "Slope, guess, slip and difficulty speak of full marks.",
  ];
  return <p>{sentences.filter(Boolean).join(" ")}</p>;
}

export function Items({ analysis }: { analysis: Analysis }): VNode {
  return (
    <>
      <ItemsKey analysis={analysis} />
      <DataTable label="Items" class="long" rows={analysis.items} columns={itemColumns(analysis)} />
    </>
  );
}
