// The charts of single items.
import type { VNode } from "preact";
import { describeDif } from "../../analysis/groups/dif.ts";
import type { ItemSummary } from "../../analysis/summaries.ts";
import { Chart } from "../chart.tsx";
import { Key } from "../key.tsx";
import { CURVE_KEY, difFigure, itemCurveFigure, optionsFigure } from "../model/item.ts";
import { type Column, DataTable, numberColumn } from "../table.tsx";
import { decimal, share, whole } from "./format.ts";

export type ChartKind = "curve" | "options" | "dif";

const SMALL_WIDTH = 290;
const MOST_GROUP_CHARTS = 4;
const MOST_CHARTS = 60;

/** A small chart of each item that has one. By group, it shows where the item differs most. */
export function ItemGrid(
  { items, chart }: { items: readonly ItemSummary[]; chart: ChartKind },
): VNode {
  const figureOf = { curve: itemCurveFigure, options: optionsFigure, dif: difFigure }[chart];
  return (
    <div>
      {chart === "curve" && <Key entries={CURVE_KEY} />}
      <div class="grid small">
        {items.filter(({ groups }) => groups.length > 1).map((item) => (
          <Chart key={item.id} figure={figureOf(item)} width={SMALL_WIDTH} title={item.id} />
        ))}
      </div>
    </div>
  );
}

const OPTION_COLUMNS: Column<NonNullable<ItemSummary["options"]>[number]>[] = [
  { heading: "Option", cell: ({ name, isKey }) => isKey ? `${name} (key)` : name },
  numberColumn("Students", ({ count }) => whole(count)),
  numberColumn("Share", (option) => share(option.share)),
  numberColumn("Of the weakest", ({ curve }) => share(curve.at(0) ?? null)),
  numberColumn("Of the strongest", ({ curve }) => share(curve.at(-1) ?? null)),
  numberColumn("Correlation", ({ correlation }) => decimal(correlation)),
];

/** All that is drawn of one item: its curve, its options and its curves by group. */
export function ItemCharts({ item }: { item: ItemSummary }): VNode {
  const { groups, options, dif = [] } = item;
  const compared = dif.filter(({ curve }) => curve.length > 1).slice(0, MOST_GROUP_CHARTS);
  return (
    <>
      {groups.length > 1 && (
        <div class="grid small">
          <Chart
            figure={{ ...itemCurveFigure(item), key: CURVE_KEY }}
            width={SMALL_WIDTH}
            title="Against the other items"
          />
          {options && <Chart figure={optionsFigure(item)} width={SMALL_WIDTH} title="Options" />}
          {compared.map((own) => (
            <Chart
              key={own.group}
              figure={difFigure({ ...item, dif: [own] })}
              width={SMALL_WIDTH}
              title="By group"
            >
              {describeDif(own)}
            </Chart>
          ))}
        </div>
      )}
      {options && <DataTable label="Options" rows={options} columns={OPTION_COLUMNS} />}
    </>
  );
}

export function FoldedGrid(
  { summary, items, chart }: { summary: string; items: readonly ItemSummary[]; chart: ChartKind },
): VNode | null {
  const drawn = items.filter(({ groups }) => groups.length > 1);
  if (drawn.length === 0) return null;
  return (
    <details>
      <summary>
        {summary}
        {drawn.length > MOST_CHARTS && `, for the first ${MOST_CHARTS} items`}
      </summary>
      <ItemGrid items={drawn.slice(0, MOST_CHARTS)} chart={chart} />
    </details>
  );
}
