import { withTables } from "../tables/open.ts";
import type { FileOptions, Source } from "../tables/table.ts";
import { InputError } from "../text/errors.ts";

/** Reads rows of ids that are one student. Each id leads to the first that was given for its student. */
export function readSame(source: Source, options: FileOptions): Promise<Record<string, string>> {
  return withTables(source, options, async ([table]) => {
    const earlier = new Map<string, string>();
    const firstOf = (id: string): string => {
      while (earlier.has(id)) id = earlier.get(id)!;
      return id;
    };
    await table.scan((row) => {
      const [first, ...others] = new Set(row.texts().filter(Boolean).map(firstOf));
      for (const other of others) earlier.set(other, first);
    });
    if (earlier.size > 0) {
      return Object.fromEntries(Array.from(earlier.keys(), (id) => [id, firstOf(id)]));
    }
    throw new InputError(`${table.name} needs two ids of one student on each row.`);
  });
}
