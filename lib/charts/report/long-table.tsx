import type { ComponentChildren, VNode } from "preact";

interface Props {
  readonly label: string;
  readonly class?: string;
  /** The heading cells. */
  readonly head: ComponentChildren;
  /** The rows. */
  readonly children: ComponentChildren;
}

/** A table that scrolls under its headings, by keyboard too, and is printed whole. */
export function LongTable({ label, class: kind = "", head, children }: Props): VNode {
  return (
    <div class={`long ${kind}`.trim()} role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function NumberHeadings({ names }: { names: readonly string[] }): VNode {
  return <>{names.map((name) => <th key={name} class="number">{name}</th>)}</>;
}

export function NumberCells({ values }: { values: readonly string[] }): VNode {
  return <>{values.map((value, at) => <td key={at} class="number">{value}</td>)}</>;
}
