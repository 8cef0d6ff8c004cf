// Tables, for the web app's pages and the self-contained ones alike.
import type { ComponentChildren, JSX } from "preact";

export interface Column<Row> {
  readonly heading: string;
  /** Numbers are set to the right. */
  readonly numeric?: boolean;
  cell(row: Row): ComponentChildren;
  attributes?(row: Row): { class?: string; style?: string; title?: string };
}

export interface Sorting {
  readonly column: number;
  readonly descending: boolean;
  linkOf(column: number): string;
}

interface Frame {
  readonly label: string;
  readonly class?: string;
}

interface Props<Row> extends Frame {
  /** The first names its row. */
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  /** Makes the headings links that sort the rows. */
  readonly sorting?: Sorting;
}

/** A table that scrolls sideways, by keyboard too, where it is wider than the page. */
export function ScrollTable(props: Frame & { children: ComponentChildren }): JSX.Element {
  return (
    <div class={props.class ?? "scroll"} role="region" aria-label={props.label} tabIndex={0}>
      <table>{props.children}</table>
    </div>
  );
}

export function DataTable<Row>({ columns, rows, sorting, ...frame }: Props<Row>): JSX.Element {
  const classOf = ({ numeric }: Column<Row>): string | undefined => numeric ? "number" : undefined;
  const order = sorting?.descending ? "descending" : "ascending";
  const [first, ...others] = columns;
  return (
    <ScrollTable {...frame}>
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
            <th scope="row" {...first.attributes?.(row)}>{first.cell(row)}</th>
            {others.map((column, at) => (
              <td key={at} class={classOf(column)} {...column.attributes?.(row)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </ScrollTable>
  );
}

export function numberColumn<Row>(heading: string, cell: Column<Row>["cell"]): Column<Row> {
  return { heading, numeric: true, cell };
}

/** A row of headings and then rows of text, in which all but the first cell are numbers. */
export function TextTable(props: Frame & { cells: readonly (readonly string[])[] }): JSX.Element {
  const [headings, ...rows] = props.cells;
  const columns = headings.map((heading, at) => ({
    heading,
    numeric: at > 0,
    cell: (row: readonly string[]) => row[at],
  }));
  return <DataTable label={props.label} rows={rows} columns={columns} />;
}
