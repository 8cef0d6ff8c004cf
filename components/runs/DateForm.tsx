import type { JSX } from "preact";

/** Asks the same page about another date. `id` is the student's, on their page. */
export function DateForm({ id, date }: { id?: string; date?: string | null }): JSX.Element {
  return (
    <form class="cluster">
      {id !== undefined && <input type="hidden" name="id" value={id} />}
      <label for="date">What will they have kept by</label>
      <input id="date" name="date" value={date ?? ""} placeholder="2026-06-30, or +30d" />
      <button type="submit">Show</button>
    </form>
  );
}
