import type { JSX } from "preact";
import { type Confusion, f1, precision, recall } from "../../lib/bayes/confusion.ts";

const MEASURES = { "Precision": precision, "Recall": recall, "F1": f1 };

/** A confusion matrix, and the measures that follow from it. */
export function Measures(
  { category, label, confusion }: { category: string; label: string; confusion: Confusion },
): JSX.Element {
  const cell = (name: keyof Confusion, wrong = false): JSX.Element => (
    <td class={wrong ? "number wrong" : "number"} data-cell={name}>{confusion[name]}</td>
  );
  return (
    <div class="lab-measures">
      <table aria-label={`${label} confusion matrix`}>
        <thead>
          <tr>
            <td />
            <th scope="col" class="number">Below the line</th>
            <th scope="col" class="number">Above</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">
              <span class="swatch inside" /> {category}
            </th>
            {cell("tp")}
            {cell("fn", true)}
          </tr>
          <tr>
            <th scope="row">
              <span class="swatch outside" /> the rest
            </th>
            {cell("fp", true)}
            {cell("tn")}
          </tr>
        </tbody>
      </table>
      <dl class="stats">
        {Object.entries(MEASURES).map(([name, measure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{measure(confusion).toFixed(3)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
