import type { DatabaseSync, StatementSync } from "node:sqlite";

/** Prepares each statement once, for those that run hundreds of times a second. */
export function statementsOf(database: DatabaseSync): (sql: string) => StatementSync {
  const prepared = new Map<string, StatementSync>();
  return (sql) => {
    if (!prepared.has(sql)) prepared.set(sql, database.prepare(sql));
    return prepared.get(sql)!;
  };
}
