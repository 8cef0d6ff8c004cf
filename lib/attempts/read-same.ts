import { withTables } from "../tables/open.ts";
import type { FileOptions, Source } from "../tables/table.ts";
import { InputError } from "../text/errors.ts";

/** Reads pairs of ids that are one student. Each id leads to the first that was given for its student. */
export function readSame(source: Source, options: FileOptions): Promise<Record<string, string>> {
  return withTables(source, options, async ([table]) => {
    const earlier = new Map<string, string>();
    const firstOf = (id: string): string => {
      while (earlier.has(id)) id = earlier.get(id)!;
      return id;
    };
    await table.scan((row) => {
      const [first, other, extra] = row.texts().filter(Boolean).map(firstOf);
      // A note that two rows share would join their students.
      if (extra) {
        throw new InputError(
          `${table.name}, line ${row.line}: give two ids a row, and nothing else.`,
        );
      }
      if (other && other !== first) earlier.set(other, first);
    });
    if (earlier.size > 0) {
      return Object.fromEntries(Array.from(earlier.keys(), (id) => [id, firstOf(id)]));
    }
    throw new InputError(`${table.name} needs two ids of one student on each row.`);
  });
}
