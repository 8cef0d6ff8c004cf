import type { JSX } from "preact";
import { STATE_IDS } from "../../lib/classroom/states.ts";
import type { ClassSummary } from "../../lib/classroom/summary.ts";
import { ScrollTable } from "../../lib/charts/table.tsx";
import { LearnerCell } from "./LearnerLink.tsx";
import { stateLabel, StateMark } from "./StateMark.tsx";

/** Learners by exercises, under a bar for each exercise that sums up the whole class. */
export function StateGrid(
  { syllabus: sections, learners: shown, shares, pages }: ClassSummary,
): JSX.Element {
  const columns = sections.flatMap(({ exercises }) =>
    exercises.map((exercise, at) => ({ ...exercise, edge: at === 0 ? "first" : undefined }))
  );
  return (
    <div class="state-grid stack">
      <ScrollTable label="Learners by exercises">
        <thead>
          <tr class="lessons">
            <th class="learner" scope="row">Section</th>
            {sections.map(({ lesson, title, exercises }) => (
              <th key={exercises[0].id} class="first" colSpan={exercises.length} title={title}>
                {lesson?.name.replace("Lesson ", "") ?? title}
              </th>
            ))}
          </tr>
          <tr class="titles">
            <td class="learner" />
            {columns.map(({ id, title, edge }) => (
              <th key={id} scope="col" class={edge}>
                <span title={title}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr class="whole-class">
            <th scope="row" class="learner">Whole class</th>
            {columns.map(({ id, edge }, at) => (
              <td key={id} class={edge}>
                <Shares tried={shares[at]} total={pages.learners.total} />
              </td>
            ))}
          </tr>
          {shown.map((learner) => (
            <tr key={learner.id}>
              <LearnerCell {...learner} />
              {columns.map(({ id, title, edge }, at) => (
                <td key={id} class={edge} title={`${title}: ${stateLabel(learner.states[at])}`}>
                  <StateMark state={learner.states[at]} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </ScrollTable>
    </div>
  );
}

function Shares(
  { tried, total }: { tried: ClassSummary["shares"][number]; total: number },
): JSX.Element {
  const untried = Object.values(tried).reduce((left, count) => left - count, total);
  const counts = [...STATE_IDS, null]
    .map((state) => ({ state, count: state ? tried[state] ?? 0 : untried }))
    .filter(({ count }) => count > 0);
  const text = counts.map(({ state, count }) => `${stateLabel(state)}: ${count}`).join(", ");
  return (
    <span class="shares" role="img" aria-label={text} title={text}>
      {counts.map(({ state, count }) => (
        <span key={state} class={state ?? "untried"} style={`flex-grow: ${count}`} />
      ))}
    </span>
  );
}
