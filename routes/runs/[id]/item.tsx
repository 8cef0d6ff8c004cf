import type { JSX } from "preact";
import { Links } from "../../../components/runs/Links.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";
import { DifficultyTable } from "../../../components/runs/SkillTable.tsx";
import { FindingList } from "../../../lib/charts/report/findings.tsx";
import { decimal, share } from "../../../lib/charts/report/format.ts";
import { ItemCharts } from "../../../lib/charts/report/item.tsx";
import { Stats } from "../../../lib/charts/stats.tsx";
import type { PageProps } from "../../../lib/server/context.ts";
import type { ItemDetails } from "../../../lib/server/jobs/details.ts";
import { detailsPage, type WithDetails } from "../../../lib/server/runs/results.ts";
import { ResultsFrame } from "../(_components)/ResultsFrame.tsx";

export const handler = detailsPage<ItemDetails>("item");

const SHAPE =
  "Guess is the chance of a right answer without the skills, and slip that of a wrong one " +
  "with them. A steeper slope tells students apart more sharply. ± is a standard error.";

export default function ItemPage({ data }: PageProps<WithDetails<ItemDetails>>): JSX.Element {
  const { analysis, details: item } = data;
  const { id, fullMarks, meanMark = null, infit, needs } = item;
  // Some models have none of the three, and then give these values to every item.
  const hasShape = item.slope !== 1 || item.guess > 0 || item.slip > 0;
  const withError = (name: "guess" | "slip" | "slope", format: typeof share): string =>
    [item[name], ...item.errors?.[name] ? [item.errors[name]] : []].map((value) => format(value))
      .join(" ± ");
  return (
    <ResultsFrame results={data} tab="Items">
      <Panel
        title={id}
        note={hasShape && SHAPE}
      >
        <Stats
          figures={{
            Answers: item.answers,
            ...fullMarks && { "Mean mark": `${decimal(meanMark, 1)} of ${+fullMarks.toFixed(2)}` },
            [fullMarks ? "Full marks" : "Passed"]: share(item.passRate),
            ...hasShape &&
              {
                Guess: withError("guess", share),
                Slip: withError("slip", share),
                Slope: withError("slope", decimal),
              },
            ...infit !== null && { Infit: decimal(infit) },
          }}
        />
        <div class="report">
          <FindingList analysis={analysis} keep={({ items }) => items.includes(id)} />
        </div>
        <Links label="Similar items" kind="item" of={item.neighbours} />
      </Panel>
      {(item.groups.length > 1 || item.options) && (
        <Panel
          title="Who passes it"
          note="Students are grouped by how strong their other answers show them to be."
        >
          <div class="report">
            <ItemCharts item={item} />
          </div>
        </Panel>
      )}
      <Panel title="What it needs" note={needs.length === 0 && "It needs none of the skills."}>
        {needs.length > 0 && <DifficultyTable needs={needs} skills={analysis.skills} />}
      </Panel>
    </ResultsFrame>
  );
}
