import type { JSX } from "preact";
import type { Confusion } from "../../lib/bayes/confusion.ts";

export function ConfusionMatrix({ tp, fp, fn, tn }: Confusion): JSX.Element {
  const cell = (count: number, name: string): JSX.Element => (
    <td>
      <strong>{count}</strong> <small>{name}</small>
    </td>
  );
  return (
    <table class="confusion-matrix">
      <caption>The confusion matrix</caption>
      <thead>
        <tr>
          <td />
          <th scope="col">Put in c</th>
          <th scope="col">Put in c̄</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">● Truly c</th>
          {cell(tp, "hits")}
          {cell(fn, "misses")}
        </tr>
        <tr>
          <th scope="row">◆ Truly c̄</th>
          {cell(fp, "false alarms")}
          {cell(tn, "passes")}
        </tr>
      </tbody>
    </table>
  );
}
