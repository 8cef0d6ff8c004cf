// A log's skill map: where it came from, its items in the plane, and the changes to it.
import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { rankingCells } from "../../analysis/skill-map/origin.ts";
import type { ChangeReview, MapReview, NamedCurve } from "../../analysis/skill-map/review.ts";
import type { Analysis } from "../../analysis/types.ts";
import { percent, shortened } from "../../text/wording.ts";
import { Chart } from "../chart.tsx";
import type { Figure } from "../figure.ts";
import { INK, SERIES } from "../palette.ts";
import { whole } from "../report/format.ts";
import { Id } from "../report/links.tsx";
import { DataTable, numberColumn, TextTable } from "../table.tsx";

/** Each symbol takes four colours in turn. */
const [SYMBOLS, COLOURS_A_SYMBOL] = [["circle", "diamond"] as const, 4];
const CURVE_WIDTH = 290;
/** The curves of later changes are folded away. */
const MOST_OPEN = 4;

export function SkillMap({ analysis }: { analysis: Analysis }): VNode {
  const map = analysis.learning!.map;
  return (
    <>
      <MapSummary map={map} />
      {map.changes.length > 0 && <h3>{changesHeading(map)}</h3>}
      <Changes map={map} />
    </>
  );
}

export function changesHeading({ isApplied }: MapReview): string {
  return isApplied ? "Changes that were made" : "Proposed changes";
}

export function MapSummary({ map }: { map: MapReview }): VNode {
  const { origin, ranking, skills, points } = map;
  const drawn = new Set(points.map(({ skill }) => skill)).size;
  return (
    <>
      <p>{origin.join(" ") || "This map was given, and no change has been made to it."}</p>
      {ranking && <TextTable label="Maps compared" cells={rankingCells(ranking)} />}
      {points.length > 0 && (
        <Chart figure={itemsFigure(map)} title="The items, by how they are answered">
          Items lie close if the same skills predict them, or they are practised together. Their own
          tags only colour them, so one among another colour may be mis-tagged.
          {drawn < skills.length &&
            ` Drawn: the ${drawn} most practised of ${whole(skills.length)} skills.`}
        </Chart>
      )}
      <DataTable<MapReview["skills"][number]>
        label="The map's skills"
        class="long"
        rows={skills}
        columns={[
          { heading: "Skill", cell: ({ name }) => name },
          numberColumn("Items", ({ items }) => whole(items)),
          {
            heading: "Typical items",
            cell: ({ typical }) =>
              typical.map((id, at) => (
                <span key={id}>
                  {at > 0 && ", "}
                  <Id kind="item" id={id} />
                </span>
              )),
          },
        ]}
      />
    </>
  );
}

/** With `canTick`, each has a box named `change`, whose value is its position. */
export function Changes({ map, canTick }: { map: MapReview; canTick?: boolean }): VNode {
  const action = ({ action, isClear }: ChangeReview, at: number): VNode =>
    canTick
      ? (
        <label>
          <input type="checkbox" name="change" value={at} checked={map.isApplied || isClear} />{" "}
          <strong>{action}</strong>
        </label>
      )
      : <strong>{action}</strong>;
  return (
    <>
      {map.changes.map((change, at) => (
        <div key={at}>
          <p>
            {action(change, at)} {change.evidence} {!change.isClear && "That alone could be luck."}
          </p>
          <details open={at < MOST_OPEN}>
            <summary>Learning curves before and after</summary>
            <div class="grid small">
              <Chart
                figure={curvesFigure(change, change.before)}
                width={CURVE_WIDTH}
                title="Before"
              />
              <Chart
                figure={curvesFigure(change, change.after)}
                width={CURVE_WIDTH}
                title="After"
              />
            </div>
          </details>
        </div>
      ))}
    </>
  );
}

function itemsFigure({ points, skills, isApplied }: MapReview): (width: number) => Figure {
  const drawn = [...new Set(points.map(({ skill }) => skill))].sort((a, b) => a - b);
  const look = (at: number) => ({
    fill: SERIES[at % COLOURS_A_SYMBOL],
    symbol: SYMBOLS[Math.floor(at / COLOURS_A_SYMBOL)],
  });
  const marked = points.filter(({ isChanged }) => isChanged);
  return (width) => ({
    ariaLabel: "The items in the plane, coloured by skill",
    height: Math.min(420, width),
    margin: 4,
    inset: 14,
    axis: null,
    key: [
      ...drawn.map((skill, at) => ({
        label: shortened(skills[skill].name, 28),
        colour: look(at).fill,
        shape: look(at).symbol === "circle" ? "dot" as const : "diamond" as const,
      })),
      ...marked.length > 0
        ? [{ label: isApplied ? "Was changed" : "To change", colour: INK, shape: "ring" as const }]
        : [],
    ],
    marks: [
      Plot.frame({ stroke: INK, strokeOpacity: 0.15 }),
      drawn.map((own, at) =>
        Plot.dot(points.filter(({ skill }) => skill === own), {
          x: "x",
          y: "y",
          r: 4,
          title: "id",
          ...look(at),
        })
      ),
      Plot.dot(marked, { x: "x", y: "y", r: 8, stroke: INK, strokeWidth: 1 }),
    ],
  });
}

/** A skill has the same colour before and after, and both charts have the same axes. */
function curvesFigure({ before, after }: ChangeReview, curves: readonly NamedCurve[]): Figure {
  const all = [...before, ...after];
  const names = [...new Set(all.map(({ name }) => name))];
  const colourOf = (name: string): string => SERIES[names.indexOf(name) % SERIES.length];
  const tries = Math.max(2, ...all.map(({ shares }) => shares.length));
  return {
    ariaLabel: `The share right at each try of ${curves.map(({ name }) => name).join(" and ")}`,
    ...{ height: 150, marginTop: 8, marginRight: 18, marginBottom: 36, marginLeft: 44 },
    x: {
      domain: [1, tries],
      label: "Try",
      labelArrow: false,
      ticks: Math.min(4, tries - 1),
      tickFormat: "d",
    },
    y: { domain: [0, 1], tickFormat: percent, ticks: 2, grid: true, label: null },
    key: curves.map(({ name }) => ({
      label: shortened(name, 28),
      colour: colourOf(name),
      shape: "line",
    })),
    marks: curves.map(({ name, shares }) =>
      Plot.line(shares, { x: (_, done) => done + 1, y: (share) => share, stroke: colourOf(name) })
    ),
  };
}
