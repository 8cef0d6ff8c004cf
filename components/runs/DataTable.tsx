import type { ComponentChildren, JSX } from "preact";
import { ScrollTable } from "../ScrollTable.tsx";

export interface Column<Row> {
  readonly heading: string;
  /** Numbers are set to the right. */
  readonly numeric?: boolean;
  cell(row: Row): ComponentChildren;
}

interface Props<Row> {
  readonly label: string;
  /** The first names its row. */
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  /** Makes the headings links that sort the rows. */
  readonly sorting?: { column: number; descending: boolean; linkOf(column: number): string };
}

export function DataTable<Row>({ label, columns, rows, sorting }: Props<Row>): JSX.Element {
  const classOf = ({ numeric }: Column<Row>): string | undefined => numeric ? "number" : undefined;
  const order = sorting?.descending ? "descending" : "ascending";
  return (
    <ScrollTable label={label}>
      <thead>
        <tr>
          {columns.map((column, at) => (
            <th
              key={at}
              scope="col"
              class={classOf(column)}
              aria-sort={at === sorting?.column ? order : undefined}
            >
              {sorting ? <a href={sorting.linkOf(at)}>{column.heading}</a> : column.heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, line) => (
          <tr key={line}>
            <th scope="row">{columns[0].cell(row)}</th>
            {columns.slice(1).map((column, at) => (
              <td key={at} class={classOf(column)}>{column.cell(row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </ScrollTable>
  );
}
