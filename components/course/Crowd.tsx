import type { JSX } from "preact";
import { formatNumber, significant } from "../../lib/course/format.ts";
import type { Crowd as Counts } from "../../lib/course/lesson.ts";

const [COLUMNS, ROWS] = [50, 20];

/** Bayes' rule as a head count: a thousand people, of whom the coloured ones test positive. */
export function Crowd({ caught, alarmed }: Counts): JSX.Element {
  const groups = [
    { name: "caught", count: caught, label: "ill and positive" },
    { name: "alarmed", count: alarmed, label: "healthy and positive" },
    { name: "negative", count: COLUMNS * ROWS - caught - alarmed, label: "negative" },
  ];
  let people = 0;
  return (
    <figure class="crowd">
      <svg viewBox={`0 0 ${COLUMNS} ${ROWS}`} aria-hidden="true">
        {groups.map(({ name, count }) => (
          <path key={name} class={name} d={dots(Math.round(people), Math.round(people += count))} />
        ))}
      </svg>
      <figcaption>
        Of 1,000 people:
        {groups.map(({ name, count, label }) => (
          <span key={name} class={name}>
            {formatNumber(significant(Math.max(count, 0), 3))} {label}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

/** One path for a run of people, column by column. Round caps turn each empty stroke into a dot. */
function dots(first: number, end: number): string {
  return Array.from({ length: end - first }, (_, index) => first + index)
    .map((person) => `M${Math.floor(person / ROWS) + 0.5} ${person % ROWS + 0.5}h0`)
    .join("");
}
