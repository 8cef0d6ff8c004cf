import type { ComponentChildren, JSX } from "preact";
import { Links } from "../../../components/runs/Links.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";
import { sortedAsAsked } from "../../../lib/charts/sorting.ts";
import { type Column, DataTable } from "../../../lib/charts/table.tsx";
import type { Listing } from "../../../lib/server/runs/results.ts";
import { matching, type Named } from "../../../lib/server/runs/search.ts";
import { counted } from "../../../lib/text/wording.ts";

const PAGE_ROWS = 50;

interface Props<Row> {
  readonly results: Listing;
  readonly kind: "student" | "item";
  /** The page's address, which holds the order and the page. */
  readonly url: URL;
  /** For a large model, a sample. */
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  /** Further fields of the search form. */
  readonly filter?: ComponentChildren;
  readonly keep?: (row: Row) => boolean;
  /** How to read the columns. */
  readonly children: ComponentChildren;
}

/** A run's students or items, to search, sort and page through. */
export function Directory<Row extends Named>(props: Props<Row>): JSX.Element {
  const { results: { analysis, search, unlisted }, kind, url, rows, columns } = props;
  const total = analysis.counts[`${kind}s`];
  const found = rows.filter(matching(search)).filter(props.keep ?? (() => true));
  const { rows: ordered, sorting } = sortedAsAsked(
    url,
    found,
    columns,
    (row) => row.name ?? row.id,
  );
  const pages = Math.max(1, Math.ceil(found.length / PAGE_ROWS));
  const page = Math.min(Math.max(Math.floor(Number(url.searchParams.get("page"))) || 1, 1), pages);

  const linkTo = (changes: Record<string, string>): string =>
    `?${new URLSearchParams({ ...Object.fromEntries(url.searchParams), ...changes })}`;
  const by = rows.some(({ name }) => name) ? "name or id" : "id";
  return (
    <Panel title={kind === "student" ? "Students" : "Items"}>
      <div class="report">{props.children}</div>
      <form class="cluster" role="search">
        <input
          type="search"
          name="search"
          value={search}
          aria-label={`Find ${kind}s by ${by}`}
          placeholder={`Find by ${by}`}
        />
        {props.filter}
        <button type="submit">Find</button>
        <small>
          {counted(found.length, kind)}
          {rows.length < total && `, from a sample of ${total.toLocaleString("en")}`}. A heading
          sorts by its column.
        </small>
      </form>
      <Links label="Outside the sample" kind={kind} of={unlisted} />
      <DataTable
        label={`The ${kind}s`}
        class="long directory"
        columns={columns}
        rows={ordered.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS)}
        sorting={sorting}
      />
      {pages > 1 && (
        <nav class="cluster" aria-label="Pages">
          {page > 1 && <a class="button small" href={linkTo({ page: `${page - 1}` })}>Previous</a>}
          <small>Page {page} of {pages}</small>
          {page < pages && <a class="button small" href={linkTo({ page: `${page + 1}` })}>Next</a>}
        </nav>
      )}
    </Panel>
  );
}
