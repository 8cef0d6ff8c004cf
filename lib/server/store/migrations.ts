/**
 * The schema's history. A database's `user_version` counts the steps that it has had, so a
 * released step is never changed or moved: add a new one at the end.
 */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE uploads (
     id TEXT PRIMARY KEY,
     name TEXT NOT NULL,
     created_at TEXT NOT NULL,
     content BLOB NOT NULL
   ) STRICT;`,
];
