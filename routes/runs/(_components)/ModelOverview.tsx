import type { JSX } from "preact";
import { Warnings } from "../../../components/Notices.tsx";
import { Findings } from "../../../components/runs/Findings.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";
import { fitNotices, verdictOf } from "../../../lib/analysis/words.ts";
import { SECTIONS } from "../../../lib/charts/report/sections.ts";
import { Stats } from "../../../lib/charts/stats.tsx";
import { isLearning } from "../../../lib/models/methods.ts";
import { noticesOf } from "../../../lib/notices/stored.ts";
import type { Results } from "../../../lib/server/runs/results.ts";
import { ResultsFrame, Sections } from "./ResultsFrame.tsx";
import { TestSkills } from "./TestSkills.tsx";

/** The report's sections that stand on other pages, or that this one draws so as to be clicked. */
const ELSEWHERE = [
  "findings",
  "journeys",
  "skill-map",
  "groups",
  "students",
  "items",
  "options",
  "skills",
  "q-matrix",
  "maps",
  "precision",
  "fit",
];

export function ModelOverview({ results }: { results: Results }): JSX.Element {
  const { run, analysis } = results;
  const { counts, skills } = analysis;
  const checks = `/runs/${run.id}/checks`;
  return (
    <ResultsFrame results={results} tab="Overview">
      <Warnings
        warnings={fitNotices(analysis, noticesOf(run.summary!))}
      />
      <section class="card" aria-label="Summary">
        <Stats
          figures={{
            Students: counts.students,
            Items: counts.items,
            Answers: counts.responses,
            Skills: skills.length,
          }}
        />
      </section>
      {!!analysis.learning?.map.origin.length && (
        <Panel title="Where the skills come from">
          <p>
            {analysis.learning.map.origin.join(" ")}{" "}
            <a href={`/runs/${run.id}/map`}>See the map.</a>
          </p>
        </Panel>
      )}
      <Panel
        title="What to do"
        note={
          <>
            {verdictOf(analysis)} <a href={checks}>See all the checks.</a>
          </>
        }
      >
        <Findings analysis={analysis} more={checks} />
      </Panel>
      <Sections
        analysis={analysis}
        ids={SECTIONS.map(({ id }) => id).filter((id) => !ELSEWHERE.includes(id))}
      />
      {!isLearning(analysis) && <TestSkills {...results} />}
    </ResultsFrame>
  );
}
