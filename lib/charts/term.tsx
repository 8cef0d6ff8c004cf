import type { JSX } from "preact";
import type { QuizResult } from "../analysis/term.ts";
import { percent } from "../text/wording.ts";
import { DataTable } from "./table.tsx";

/** One student's quizzes. The bar is their share of the marks, and the tick is the class's. */
export function Term({ term }: { term: readonly QuizResult[] }): JSX.Element {
  return (
    <DataTable
      label="Over the term"
      rows={term}
      columns={[
        { heading: "Quiz", cell: ({ quiz }) => quiz },
        {
          heading: "Marks",
          numeric: true,
          cell: ({ marks }) => marks?.map((one) => +one.toFixed(2)).join(" of ") ?? "Absent",
        },
        {
          heading: "Share",
          cell: Bar,
          attributes: () => ({ style: "width: 45%; min-width: 5rem" }),
        },
        { heading: "Class", numeric: true, cell: ({ classShare }) => percent(classShare) },
      ]}
    />
  );
}

function Bar({ marks, classShare }: QuizResult): JSX.Element {
  const share = marks ? percent(marks[0] / marks[1]) : "Absent";
  const tick = percent(classShare);
  return (
    <svg
      width="100%"
      height="14"
      role="img"
      aria-label={share}
      style="display: inline-block; vertical-align: middle"
    >
      <rect y="3" width="100%" height="8" rx="2" fill="currentColor" opacity="0.08" />
      {marks && <rect y="3" width={share} height="8" rx="2" fill="var(--accent, currentColor)" />}
      <line x1={tick} x2={tick} y2="14" stroke="currentColor" stroke-width="1.5" />
    </svg>
  );
}
