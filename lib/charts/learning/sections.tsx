// The parts of a report that only a model of learning has.
import type { VNode } from "preact";
import { points, retestInWords } from "../../analysis/learning/gain.ts";
import type { LearningAnalysis, SkillLearning } from "../../analysis/learning/types.ts";
import type { Analysis } from "../../analysis/types.ts";
import { CHANCE_MEANING } from "../../models/learning/mastery.ts";
import { chanceInWords } from "../../models/learning/progress.ts";
import { percent } from "../../text/wording.ts";
import { Key } from "../key.tsx";
import { Notices } from "../notices.tsx";
import { decimal, share, whole } from "../report/format.ts";
import { useSorted } from "../sorting.ts";
import { type Column, DataTable, numberColumn, TextTable } from "../table.tsx";
import { CURVE_KEY, learningCurveFigure } from "./figures.ts";
import { Journey } from "./journey.tsx";
import { SmallCharts } from "./small-charts.tsx";

const MOST_DRAWN_SKILLS = 9;

export function Learning({ analysis }: { analysis: Analysis }): VNode {
  const { skills, ahead, doubts, mastery } = analysis.learning!;
  const has = (part: keyof SkillLearning): boolean =>
    skills.some((skill) => (skill[part] ?? null) !== null);
  const chance = (value: number | null = null): string =>
    value === null ? share(null) : chanceInWords(value);
  const all: (Column<SkillLearning> | false | undefined)[] = [
    { heading: "Skill", cell: ({ name }) => name },
    numberColumn("Tried by", ({ students }) => whole(students)),
    numberColumn("Usual tries", ({ tries }) => whole(tries)),
    numberColumn("Right", ({ shareRight }) => share(shareRight)),
    has("start") && numberColumn("Chance at first", ({ start }) => chance(start)),
    numberColumn(has("start") ? "After practice" : "Mean chance", ({ end }) => chance(end)),
    has("start") && numberColumn("Gain a try", gainATry),
    has("retest") && numberColumn("Gain on repeated items", ({ retest }) => retestInWords(retest)),
    ahead && numberColumn(`Kept ${ahead.words}`, ({ kept }) => chance(kept)),
    numberColumn("Ever mastered", ({ mastered }) => share(mastered)),
    has("forgetting") && numberColumn("Lost in a week", ({ forgetting }) => share(forgetting)),
  ];
  const columns = all.filter((column) => !!column);
  const { rows, sorting } = useSorted("skill-table", skills, columns);
  return (
    <>
      <p id="skill-table">
        {CHANCE_MEANING} Mastery is a chance of {percent(mastery)}.{" "}
        {has("start") && "The gain is the rise in percentage points, over the usual tries. "}
        {has("retest") && "The gain on repeated items includes what students recall of them. "}
        {has("forgetting") &&
          "A week without practice would take the share shown of an early gain."}
      </p>
      <Notices of={[...doubts, ...ahead?.notices ?? []]} />
      <DataTable label="Skills" class="long" {...{ columns, rows, sorting }} />
      <Curves
        skills={sorting?.column! >= 0 ? rows : rows.toSorted((a, b) => b.students - a.students)}
      />
    </>
  );
}

/** It is worked out from the chances as they are shown, so that a reader can check it. */
function gainATry({ start, end, tries }: SkillLearning): string {
  if (start === null || end === null) return share(null);
  return points((parseInt(chanceInWords(end)) - parseInt(chanceInWords(start))) / 100 / tries, 1);
}

function Curves({ skills }: { skills: readonly SkillLearning[] }): VNode {
  const drawn = skills.filter(({ curve }) => curve.length > 0);
  const charts = (some: readonly SkillLearning[]): VNode => (
    <SmallCharts charts={some.map((skill) => [skill.name, learningCurveFigure(skill)])} />
  );
  const withGain = drawn.filter(({ start }) => start !== null);
  const without = drawn.filter(({ start }) => start === null);
  return (
    <>
      {withGain.length > 0 && (
        <>
          <h3>Learning curves</h3>
          <p>
            Where students stop once they succeed, the later tries are those of the weakest, and the
            share right can fall while everyone gains. The dashed line allows for that.
          </p>
          <Key entries={CURVE_KEY} />
          {charts(withGain)}
        </>
      )}
      {without.length > 0 && (
        <>
          <h3>The share right at each try</h3>
          <p>These are not learning curves: each try had items of its own.</p>
          <Key entries={CURVE_KEY.slice(0, -1)} />
          {charts(without)}
        </>
      )}
    </>
  );
}

export function Journeys({ analysis }: { analysis: Analysis }): VNode {
  const { journeys, ahead } = analysis.learning!;
  return (
    <>
      {journeys.length < analysis.counts.students && (
        <p>
          Shown: {whole(journeys.length)} of the {whole(analysis.counts.students)}{" "}
          students. The table <code>history</code> has them all.
        </p>
      )}
      <Notices of={ahead?.notices ?? []} />
      {journeys.map((journey, at) => (
        <details key={journey.id} open={at === 0}>
          <summary>{journey.id}</summary>
          <Journey journey={journey} mostDrawn={MOST_DRAWN_SKILLS} />
        </details>
      ))}
    </>
  );
}

export function SkillParameters(
  { skills, parameters }: Required<Pick<LearningAnalysis, "skills" | "parameters">>,
): VNode {
  const rows = skills.map((
    { name },
    skill,
  ) => [name, ...Object.values(parameters).map((values) => decimal(values[skill], 3))]);
  return (
    <TextTable
      label="Each skill's parameters"
      cells={[["Skill", ...Object.keys(parameters)], ...rows]}
    />
  );
}
