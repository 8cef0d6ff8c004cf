import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Analysis } from "../../analysis/types.ts";
import { counted } from "../../text/wording.ts";
import { Chart, DrawLive, NamedChart } from "../chart.tsx";
import { Key } from "../key.tsx";
import { SkillParameters } from "../learning/sections.tsx";
import { errorFigure, SCALE_KEY } from "../model/skill-scale.ts";
import { decimal, whole } from "./format.ts";
import { FoldedGrid } from "./item.tsx";

const HALF_WIDTH = 470;
const OPEN_SCALES = 12;

export function Maps({ analysis }: { analysis: Analysis }): VNode {
  const { counts, items, skills, itemMap, studentMap } = analysis;
  const mapped = new Set(studentMap.points.map(({ id }) => id));
  const students = analysis.students.filter(({ id }) => mapped.has(id));
  const part = (shown: number, all: number, noun: string): string =>
    shown < all ? ` Shown: ${whole(shown)} of ${counted(all, noun)}.` : "";
  return (
    <>
      <p>
        The embeddings, flattened onto the two directions in which they vary most.
      </p>
      <div class="grid">
        <NamedChart
          figure="itemMap"
          args={[{ itemMap, items, skills }]}
          width={HALF_WIDTH}
          title="Items"
        >
          Items that lie close need the same skills at similar levels. Each has the colour of its
          hardest need.{part(itemMap.points.length, counts.items, "item")}
        </NamedChart>
        <NamedChart
          figure="studentMap"
          args={[{ studentMap, students }]}
          width={HALF_WIDTH}
          title="Students"
        >
          Students who lie close have similar strengths and weaknesses.
          {part(studentMap.points.length, counts.students, "student")}
        </NamedChart>
      </div>
    </>
  );
}

export function Fit({ analysis }: { analysis: Analysis }): VNode {
  const { calibration, items, findings, worthALook, learning } = analysis;
  // The web app has a page for each item.
  const hasCurves = !learning && !useContext(DrawLive);
  return (
    <>
      <p>
        {describeGain(analysis.training)} Below, each answer is predicted from the student's{" "}
        {learning ? "earlier" : "other"} answers, never from itself.
      </p>
      <div class="grid">
        <NamedChart
          figure="calibration"
          args={[{ calibration }]}
          width={HALF_WIDTH}
          title="Calibration"
        >
          Points on the line mean that the chances can be taken at their word. The items were fitted
          to these answers, which flatters those that have few.
        </NamedChart>
        {items.some(({ infit }) => infit !== null) && (
          <NamedChart
            figure="itemFit"
            args={[{ items, findings, worthALook }]}
            width={HALF_WIDTH}
            title="Item fit"
          >
            Sound items lie to the right of 0, at an infit near 1. Above it, answers are more
            erratic than expected; below it, more predictable.
          </NamedChart>
        )}
      </div>
      {hasCurves && <FoldedGrid summary="Each item's curve" items={items} chart="curve" />}
      {learning?.parameters && (
        <SkillParameters skills={learning.skills} parameters={learning.parameters} />
      )}
    </>
  );
}

export function Precision({ analysis: { skills, alpha } }: { analysis: Analysis }): VNode {
  const used = skills.filter(({ items }) => items > 0);
  const ordered = used.length > OPEN_SCALES
    ? used.toSorted((a, b) => b.students - a.students)
    : used;
  return (
    <>
      {typeof alpha === "number" && (
        <p>
          Cronbach's α is{" "}
          <strong>{decimal(alpha)}</strong>. It is about the share of the differences in total
          scores that would recur on a similar test. Decisions about single students usually ask for
          0.8 or more.
        </p>
      )}
      <p>
        Students and items share a scale. Where a student's level equals an item's difficulty, the
        skill stops them half of the time. Levels are surest where items lie under the students.
      </p>
      <Key entries={SCALE_KEY} />
      <Scales skills={ordered.slice(0, OPEN_SCALES)} />
      {ordered.length > OPEN_SCALES && (
        <details>
          <summary>{counted(ordered.length - OPEN_SCALES, "more skill")}</summary>
          <Scales skills={ordered.slice(OPEN_SCALES)} />
        </details>
      )}
    </>
  );
}

function Scales({ skills }: Pick<Analysis, "skills">): VNode {
  return (
    <div class="grid small">
      {skills.map((skill) => (
        <div key={skill.name} class="scale">
          <h3 class="chart-title">{skill.name}</h3>
          <NamedChart figure="skillScale" args={[skill]} width={300}>
            {skill.difficulties.length < skill.items && `${skill.difficulties.length} of `}
            {counted(skill.items, "item")}
            {skill.reliability !== null && `, reliability ${decimal(skill.reliability)}`}
          </NamedChart>
          {skill.errors && skill.errors.length > 1 && (
            <Chart figure={errorFigure(skill)} width={300} />
          )}
        </div>
      ))}
    </div>
  );
}

function describeGain({ heldOut }: Analysis["training"]): string {
  if (!heldOut) return "";
  const gain = 100 * (1 - heldOut.logLoss / heldOut.itemMeansLogLoss);
  return `On answers that it had not seen, the model's log loss was ${
    heldOut.logLoss.toFixed(4)
  }: ` +
    `${Math.abs(gain).toFixed(0)}% ${gain >= 0 ? "better" : "worse"} than pass rates alone (${
      heldOut.itemMeansLogLoss.toFixed(4)
    }).`;
}
