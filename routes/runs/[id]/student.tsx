import type { JSX } from "preact";
import { DateForm } from "../../../components/runs/DateForm.tsx";
import { Links } from "../../../components/runs/Links.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";
import { LevelTable } from "../../../components/runs/SkillTable.tsx";
import { Answers, Suggestions } from "../../../components/runs/StudentWork.tsx";
import { decidingChance } from "../../../lib/analysis/cut.ts";
import { marksInWords } from "../../../lib/analysis/scores/marks.ts";
import { Journey } from "../../../lib/charts/learning/journey.tsx";
import { FindingList } from "../../../lib/charts/report/findings.tsx";
import { chance, interval, level, share } from "../../../lib/charts/report/format.ts";
import { Stats } from "../../../lib/charts/stats.tsx";
import { Term } from "../../../lib/charts/term.tsx";
import type { PageProps } from "../../../lib/server/context.ts";
import type { StudentDetails } from "../../../lib/server/jobs/details.ts";
import { detailsPage, type WithDetails } from "../../../lib/server/runs/results.ts";
import { ResultsFrame } from "../(_components)/ResultsFrame.tsx";
import ResultChart from "../../../islands/runs/ResultChart.tsx";

export const handler = detailsPage<StudentDetails>("student");

export default function StudentPage(
  { data, url }: PageProps<WithDetails<StudentDetails>>,
): JSX.Element {
  const { analysis, details: student } = data;
  const { id, name, group, levels, journey, practise, measure, review } = student;
  const skills = analysis.skills.map(({ name, mean }) => ({ name, mean }));
  const labels = [name && id, group && `group ${group}`].filter(Boolean);
  const date = journey?.ahead && url.searchParams.get("date");
  const sheet = new URLSearchParams({ student: id, ...date && { date } });
  const when = journey?.ahead ? `, ${journey.ahead.words}` : "";
  return (
    <ResultsFrame results={data} tab="Students">
      <Panel title={name ?? id} note={labels.join(" · ")}>
        <Stats figures={figuresOf(student, analysis.fullMarks)} />
        <div class="report">
          <FindingList analysis={analysis} keep={({ students }) => students.includes(id)} />
        </div>
        <div class="screen-only">
          <Links label="Similar students" kind="student" of={student.neighbours} />
        </div>
        <p>
          <a class="button" href={`/api/runs/${data.run.id}/sheets?${sheet}`}>Feedback sheet</a>
        </p>
      </Panel>
      {student.term && (
        <Panel title="Over the term" note="The tick marks the class's share.">
          <Term term={student.term} />
        </Panel>
      )}
      {journey
        ? (
          <Panel title="Skills through time">
            {analysis.learning?.hasDates && (
              <DateForm
                id={id}
                date={url.searchParams.get("date")}
              />
            )}
            <div class="report">
              <Journey journey={journey} />
            </div>
          </Panel>
        )
        : (
          <Panel
            title="Skills"
            note="The 80th percentile is ahead of 80% of these students. Ranges are 90% intervals."
          >
            <LevelTable student={student} skills={skills} />
            <ResultChart figure="profile" args={[{ id, levels }, skills]} />
          </Panel>
        )}
      <div class="grid halves">
        <Suggestions title={`To practise next${when}`} suggestions={practise} isTest={!journey} />
        {measure && <Suggestions title="To learn more about them" suggestions={measure} isTest />}
        {review && (
          <Suggestions
            title={`To review${when}`}
            suggestions={review}
            none={when ? "Nothing is due by then." : "Nothing was due at their last answer."}
          />
        )}
      </div>
      <Answers {...student} />
    </ResultsFrame>
  );
}

function figuresOf(
  { earned, overall, marks, anchorScore, aboveCut }: StudentDetails,
  fullMarks = 0,
): Record<string, string> {
  const [label, score, format] = marks
    ? [`Expected of ${+fullMarks.toFixed(2)} marks`, marks, level]
    : ["Expected on all items", overall, share];

  return {
    Marks: marksInWords(earned),
    ...earned.blank > 0 && { "Left blank": String(earned.blank) },
    ...anchorScore && { "On the anchor's test": share(anchorScore.estimate) },
    [label]: format(score.estimate),
    ...score.low !== null && { "90% interval": interval(score, format) },
    ...aboveCut &&
      {
        [`Chance above the cut${anchorScore ? ", on the anchor" : ""}`]: chance(
          decidingChance(aboveCut),
        ),
        "Decision": aboveCut.decision,
      },
  };
}
