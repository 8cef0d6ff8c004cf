import type { VNode } from "preact";
import type { Journey as JourneyData, SkillJourney } from "../../analysis/learning/journey.ts";
import type { SkillStanding } from "../../analysis/learning/standing.ts";
import { chanceInWords } from "../../models/learning/progress.ts";
import { Key } from "../key.tsx";
import { interval, standing, whole } from "../report/format.ts";
import { type Column, DataTable, numberColumn } from "../table.tsx";
import { journeyFigure, journeyKey, LEAD_KEY } from "./figures.ts";
import { SmallCharts } from "./small-charts.tsx";
import { Notices } from "../notices.tsx";

const STATES: Record<SkillStanding["state"], string> = {
  untried: "Not tried",
  learning: "Learning",
  mastered: "Mastered",
  fading: "Due for review",
};

/** One student's skills: where each stands, and the first `mostDrawn` through time. */
export function Journey(
  { journey, mostDrawn = Infinity }: { journey: JourneyData; mostDrawn?: number },
): VNode {
  const { id, skills, ahead, notices } = journey;
  if (skills.length === 0) return <p>There are no answers to follow.</p>;
  const columns: Column<SkillJourney>[] = [
    { heading: "Skill", cell: ({ skill }) => skill },
    numberColumn("Tries", ({ tries }) => whole(tries)),
    { heading: "At the last answer", cell: (own) => <Standing {...own} /> },
    numberColumn("Percentile in the class", (own) => standing(own.standing)),
  ];
  if (ahead) {
    columns.push({ heading: `Kept ${ahead.words}`, cell: ({ kept }) => <Standing {...kept!} /> });
  }
  const drawn = skills.slice(0, mostDrawn);
  const [withGain, withLead] = [
    drawn.filter(({ lead }) => !lead),
    drawn.filter(({ lead }) => lead),
  ];
  const charts = (some: readonly SkillJourney[]): VNode => (
    <SmallCharts charts={some.map((own) => [own.skill, journeyFigure(journey, own)])} />
  );
  return (
    <div>
      <Notices of={notices} />
      {withGain.length > 0 && <Key entries={journeyKey(journey)} />}
      {charts(withGain)}
      {withLead.length > 0 && (
        <>
          <p>
            In{" "}
            {withGain.length > 0 ? "the skills below" : "these skills"}, learning cannot be told
            from easier items, so each chart sets the student beside the class.
          </p>
          <Key entries={LEAD_KEY} />
          {charts(withLead)}
        </>
      )}
      {skills.length > mostDrawn && (
        <p class="muted">Drawn: the {mostDrawn} most practised of {whole(skills.length)} skills.</p>
      )}
      <DataTable label={`The skills of ${id}`} class="long" columns={columns} rows={skills} />
      {skills.some(({ chance, kept }) => kept && kept.chance.estimate > chance.estimate + 0.005) &&
        (
          <p class="muted">
            A chance can rise with no practice: as poor answers grow old, the model leans back
            towards the usual student.
          </p>
        )}
    </div>
  );
}

function Standing({ chance, state }: SkillStanding): VNode {
  const range = interval(chance, chanceInWords);
  return (
    <>
      {chanceInWords(chance.estimate)} {range && <small class="muted">({range})</small>}{" "}
      <span class={state === "fading" ? "flag" : state === "mastered" ? "good" : undefined}>
        {STATES[state]}
      </span>
    </>
  );
}
