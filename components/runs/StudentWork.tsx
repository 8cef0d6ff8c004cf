import type { JSX } from "preact";
import { share } from "../../lib/charts/report/format.ts";
import { Id } from "../../lib/charts/report/links.tsx";
import { type Column, DataTable, numberColumn } from "../../lib/charts/table.tsx";
import type { Suggestion } from "../../lib/practice/suggestion.ts";
import type { GivenAnswer, StudentDetails } from "../../lib/server/jobs/details.ts";
import { Links } from "./Links.tsx";
import { Panel } from "./Panel.tsx";

const MOST_ANSWERS = 200;
/** An answer that had less than this chance is marked as unexpected. */
const UNEXPECTED = 0.2;

interface Props {
  readonly title: string;
  readonly suggestions: readonly Suggestion[];
  /** A test repeats an item only when no other is left. */
  readonly isTest?: boolean;
  readonly none?: string;
}

export function Suggestions(
  { title, suggestions, isTest, none = "No item needs any skill." }: Props,
): JSX.Element {
  const repeats = isTest && suggestions[0]?.answered &&
    "They have answered every item, so these are repeats.";
  return (
    <Panel title={title} note={suggestions.length === 0 ? none : repeats}>
      <ol class="suggestions">
        {suggestions.map(({ item, reason }) => (
          <li key={item}>
            <Id kind="item" id={item} />
            <p>{reason}</p>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

export function Answers({ given, answers, journey, skipped = [] }: StudentDetails): JSX.Element {
  const shown = (journey ? given.toReversed() : given).slice(0, MOST_ANSWERS);
  const basis = journey ? "earlier answers. The latest come first" : "other answers";
  const cut = answers > shown.length
    ? ` This shows ${shown.length} of ${answers.toLocaleString("en")}.`
    : "";
  const expectsShares = journey && shown[0]?.marks;
  const choices: Column<GivenAnswer> = { heading: "Chose", cell: ({ choice }) => choice };
  return (
    <Panel title="Answers" note={`Each chance is worked out from the student's ${basis}.${cut}`}>
      <Links
        label="Left blank"
        kind="item"
        of={skipped.slice(0, MOST_ANSWERS).map((id) => ({ id }))}
      />
      <DataTable<GivenAnswer>
        label="Answers"
        class="long"
        rows={shown}
        columns={[
          ...shown[0]?.when
            ? [{
              heading: "When",
              cell: ({ when }: GivenAnswer) =>
                when,
            }]
            : [],
          { heading: "Item", cell: ({ item }) => <Id kind="item" id={item} /> },
          ...journey
            ? [{
              heading: "Skill",
              cell: ({ skills }: GivenAnswer) =>
                skills?.join(", "),
            }]
            : [],
          ...shown.some(({ choice }) => choice) ? [choices] : [],
          { heading: "Answer", cell: (answer) => <Outcome {...answer} /> },
          numberColumn(
            expectsShares
              ? "Expected share of the marks"
              : `Chance of ${shown[0]?.marks ? "full marks" : "a right answer"}`,
            ({ chance }) => share(chance),
          ),
        ]}
      />
    </Panel>
  );
}

function Outcome({ correct, chance, marks }: GivenAnswer): JSX.Element {
  const tone = correct ? "success" : marks?.[0] ? "warning" : "danger";
  const words = marks?.map((mark) => +mark.toFixed(2)).join(" of ") ??
    (correct ? "Right" : "Wrong");
  return (
    <>
      <span class={`badge ${tone}`}>{words}</span>{" "}
      {tone !== "warning" && (correct ? chance : 1 - chance) < UNEXPECTED && (
        <small>unexpected</small>
      )}
    </>
  );
}
