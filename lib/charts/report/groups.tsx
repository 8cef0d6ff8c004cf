import type { VNode } from "preact";
import type { GroupComparison } from "../../analysis/groups/compare.ts";
import { difVerdict, type ItemDif, worksDifferently } from "../../analysis/groups/dif.ts";
import type { Measure } from "../../analysis/summaries.ts";
import type { Analysis } from "../../analysis/types.ts";
import { quoted } from "../../text/wording.ts";
import { type Column, DataTable, numberColumn } from "../table.tsx";
import { decimal, interval, share, whole } from "./format.ts";
import { ItemGrid } from "./item.tsx";
import { Id } from "./links.tsx";
import { Notices } from "../notices.tsx";

const MOST_CHARTS = 12;
const MOST_ROWS = 300;

export function Groups({ analysis }: { analysis: Analysis }): VNode {
  const comparison = analysis.groups!;
  return (
    <>
      <p>
        A difference is from the reference group,{" "}
        {quoted(comparison.groups[0].name)}, in standard deviations. Where its 90% interval holds 0,
        the groups may not differ at all.
      </p>
      <Notices of={comparison.notices} />
      <Means comparison={comparison} skills={analysis.skills} />
      <Dif analysis={analysis} />
    </>
  );
}

function Means(
  { comparison: { groups, onAllItems }, skills }:
    & { comparison: GroupComparison }
    & Pick<Analysis, "skills">,
): VNode {
  const rows = groups[0].levels.slice(0, skills.length > 1 ? undefined : 1).flatMap((_, scale) =>
    groups.map((group, at) => ({
      ...group,
      ...group.levels[scale],
      isReference: at === 0,
      unpurified: onAllItems?.[at].levels[scale].difference?.estimate ?? null,
    }))
  ).slice(0, MOST_ROWS);
  type Row = (typeof rows)[number];
  const figure = (
    measure: Measure | null,
    format: (value: number) => string = decimal,
  ): VNode | string =>
    measure
      ? (
        <>
          {format(measure.estimate)} <small>({interval(measure, format)})</small>
        </>
      )
      : "cannot tell";
  const skill: Column<Row> = {
    heading: "Skill",
    cell: ({ skill }) => skill === null ? "The whole test" : skills[skill].name,
  };
  const columns: Column<Row>[] = [
    { heading: "Group", cell: ({ name }) => name },
    ...skills.length > 1 ? [skill] : [],
    numberColumn("Students", ({ students }) => whole(students)),
    numberColumn("Mean", ({ mean, skill }) => figure(mean, skill === null ? share : decimal)),
    numberColumn("Difference", (row) => row.isReference ? "reference" : figure(row.difference)),
    ...onAllItems
      ? [numberColumn<Row>("Difference on all items", (row) => decimal(row.unpurified))]
      : [],
  ];
  return <DataTable label="Groups" class="long" rows={rows} columns={columns} />;
}

function Dif({ analysis: { items } }: { analysis: Analysis }): VNode {
  const size = ({ delta }: ItemDif): number => Math.abs(delta ?? 0);
  const all = items.flatMap(({ id, dif = [] }) => dif.map((own) => ({ id, ...own })))
    .filter(({ delta }) => delta !== null).sort((a, b) => size(b) - size(a));
  if (all.length === 0) {
    return <p>The groups are too small to check whether items work differently between them.</p>;
  }
  const rows = all.length > items.length ? all.filter(worksDifferently).slice(0, MOST_ROWS) : all;
  const hasMarks = all.some(({ smd }) => smd !== null);
  const columns: Column<(typeof all)[number]>[] = [
    { heading: "Item", cell: ({ id }) => <Id kind="item" id={id} /> },
    { heading: "Group", cell: ({ group }) => group },
    numberColumn("Δ", ({ delta }) => decimal(delta)),
    numberColumn("Standard error", ({ error }) => decimal(error)),
    ...hasMarks ? [numberColumn<ItemDif>("SMD", ({ smd }) => decimal(smd))] : [],
    {
      heading: "Class",
      cell: (own) => `${own.class}: ${difVerdict(own)}`,
      attributes: (own) => worksDifferently(own) ? { class: "flag" } : {},
    },
    numberColumn("Δ unpurified", ({ deltaUnpurified }) => decimal(deltaUnpurified)),
  ];
  const differing = items.filter(({ dif }) => dif?.[0] && worksDifferently(dif[0]))
    .sort((a, b) => size(b.dif![0]) - size(a.dif![0]));
  return (
    <>
      <h3>Whether items work differently</h3>
      <p>
        Δ (Mantel–Haenszel) compares students with the same score on the items that work alike.
        Below 0, the item is harder for the group than for the reference. Unpurified, the score is
        on all items. Unsure is large enough to matter, but could be chance. {hasMarks &&
          "With partial credit, the class goes by the standardised mean difference (SMD). "}
        {rows !== all && "Only classes B and C are listed."}
      </p>
      {rows.length > 0
        ? (
          <DataTable
            label="Differential item functioning"
            class="long"
            rows={rows}
            columns={columns}
          />
        )
        : <p>Every item that could be checked is in class A: a negligible or unsure difference.</p>}
      <ItemGrid items={differing.slice(0, MOST_CHARTS)} chart="dif" />
    </>
  );
}
