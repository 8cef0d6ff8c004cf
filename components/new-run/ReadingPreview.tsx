import type { JSX } from "preact";
import { columnFacts } from "../../lib/attempts/describe.ts";
import { type Reading, USES } from "../../lib/attempts/reading.ts";
import { Pairs, Stats } from "../../lib/charts/stats.tsx";
import { ScrollTable } from "../../lib/charts/table.tsx";
import { inFields } from "../../lib/settings/fields.ts";
import { percent } from "../../lib/text/wording.ts";
import { ErrorNotice, Warnings } from "../Notices.tsx";
import type { Inspecting } from "./use-inspection.ts";

const MOST_COLUMNS = 60;

/** The figures and the table below say the rest. */
const SHOWN_FACTS = [
  "File",
  "Term",
  "Layout",
  "Format",
  "Left out",
  "Marks",
  "Sampling",
  "Order",
  "Dates",
];

export function ReadingPreview({ busy, inspection, error, reading }: Inspecting): JSX.Element {
  return (
    <div class="stack preview" aria-busy={busy}>
      <p role="status" class={busy && !inspection && !error ? "muted" : "visually-hidden"}>
        {busy ? "Reading…" : inspection && `Found ${inspection.responses} answers.`}
      </p>
      <ErrorNotice message={error} />
      {inspection && (
        <>
          <Stats
            figures={{
              Students: inspection.students,
              Items: inspection.items,
              Answers: inspection.responses,
              "Marks earned": percent(inspection.shareOfMarks),
            }}
          />
          <Pairs
            pairs={inspection.facts.filter(([label]) => SHOWN_FACTS.includes(label)).map((
              [label, text],
            ) => [label, inFields(text)])}
          />
          <Warnings warnings={inspection.notices} />
        </>
      )}
      {reading?.files && <p class="muted">The first rows of {reading.files[0].name}:</p>}
      {reading && <FirstRows reading={reading} />}
      {reading && (
        <details>
          <summary>Why the columns were read so</summary>
          <Pairs pairs={columnFacts(reading)} />
        </details>
      )}
    </div>
  );
}

function FirstRows({ reading }: { reading: Reading }): JSX.Element {
  const columns = reading.columns.slice(0, MOST_COLUMNS);
  return (
    <ScrollTable label="The file's first rows">
      {columns.length < reading.columns.length && (
        <caption>The first {columns.length} of {reading.columns.length} columns</caption>
      )}
      <thead>
        <tr>
          {columns.map(({ heading, use }, at) => (
            <th key={at} scope="col">
              <span class={use === "unused" ? "badge" : "badge info"}>
                {USES[use].toLowerCase()}
              </span>
              <div>{heading || `Column ${at + 1}`}</div>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {reading.preview.map((row, line) => (
          <tr key={line}>
            {columns.map(({ use }, at) => (
              <td key={at} class={use === "unused" ? "muted" : undefined}>{row[at]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </ScrollTable>
  );
}
