// Tables that sort by their headings, with the order held in the page's address.
import { type ComponentChildren, createContext, toChildArray } from "preact";
import { useContext } from "preact/hooks";
import type { Column, Sorting } from "./table.tsx";

const COLLATOR = new Intl.Collator("en", { numeric: true });

/** The address of a page that a server answers. A report has none, so its tables keep their order. */
export const PageAddress = createContext<URL | undefined>(undefined);

/** `id` is that of an element above the table, which the page comes back to. */
export function useSorted<Row>(
  id: string,
  rows: readonly Row[],
  columns: readonly Column<Row>[],
): { rows: readonly Row[]; sorting?: Sorting } {
  const url = useContext(PageAddress);
  if (!url) return { rows };
  const { rows: ordered, sorting } = sortedAsAsked(url, rows, columns);
  return { rows: ordered, sorting: { ...sorting, linkOf: (at) => `${sorting.linkOf(at)}#${id}` } };
}

/** `nameOf` gives what the first column sorts by, where that is not its text. */
export function sortedAsAsked<Row>(
  url: URL,
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  nameOf = (row: Row): string => textOf(columns[0].cell(row)),
): { rows: readonly Row[]; sorting: Sorting } {
  const column = Number(url.searchParams.get("sort") ?? NaN);
  const descending = url.searchParams.get("order") === "descending";
  const keyOf = (row: Row): SortKey =>
    column === 0 ? nameOf(row) : sortKey(columns[column].cell(row));
  const linkOf = (at: number): string => {
    const order = at === column && !descending ? "descending" : "ascending";
    const { page: _, ...kept } = Object.fromEntries(url.searchParams);
    return `?${new URLSearchParams({ ...kept, sort: `${at}`, order })}`;
  };
  return {
    rows: columns[column] ? sorted(rows, keyOf, descending) : rows,
    sorting: { column, descending, linkOf },
  };
}

type SortKey = number | string | undefined;

/** A column sorts by what it shows: the number that a cell starts with, or else its text. */
function sortKey(cell: ComponentChildren): SortKey {
  const text = textOf(cell).trim();
  const number = parseFloat(text.replace(/^[<>]|,/g, "").replace("−", "-"));
  if (Number.isNaN(number)) return /[\p{L}\p{N}]/u.test(text) ? text : undefined;
  // "<1%" comes just before "1%".
  return number + ({ "<": -0.5, ">": 0.5 }[text[0]] ?? 0);
}

function textOf(children: ComponentChildren): string {
  return toChildArray(children).map((child) =>
    typeof child === "object" ? textOf(child.props.children) : child
  ).join("");
}

/** Rows without a value go last, in either order. */
function sorted<Row>(
  rows: readonly Row[],
  keyOf: (row: Row) => SortKey,
  descending: boolean,
): Row[] {
  return rows.map((row) => ({ row, key: keyOf(row) })).sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined) {
      return Number(a === undefined) - Number(b === undefined);
    }
    const order = typeof a === "number" && typeof b === "number"
      ? a - b
      : COLLATOR.compare(`${a}`, `${b}`);
    return descending ? -order : order;
  }).map(({ row }) => row);
}
