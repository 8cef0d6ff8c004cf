import type { JSX } from "preact";
import { type Page, PAGE_SIZES, type Paged } from "../../lib/classroom/pages.ts";

interface Props {
  readonly part: Paged;
  readonly page: Page;
  /** From 1. It runs ahead of `page` until the server has answered. */
  readonly number: number;
  onChange(number: number): void;
}

export function PageChoice({ part, page: { total }, number, onChange }: Props): JSX.Element | null {
  const size = PAGE_SIZES[part];
  if (total <= size) return null;
  const name = part[0].toUpperCase() + part.slice(1);
  return (
    <select
      aria-label={`${name} to show`}
      value={Math.min(number, Math.ceil(total / size))}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {Array.from({ length: Math.ceil(total / size) }, (_, at) => (
        <option key={at} value={at + 1}>
          {name} {at * size + 1} to {Math.min(total, (at + 1) * size)}
        </option>
      ))}
    </select>
  );
}
