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
   ) STRICT;
   CREATE TABLE runs (
     id TEXT PRIMARY KEY,
     name TEXT NOT NULL,
     status TEXT NOT NULL,
     request TEXT NOT NULL,
     data_upload TEXT REFERENCES uploads,
     q_upload TEXT REFERENCES uploads,
     created_at TEXT NOT NULL,
     seconds REAL,
     error TEXT,
     summary TEXT,
     curve TEXT NOT NULL DEFAULT '[]'
   ) STRICT;
   CREATE TABLE run_files (
     run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
     name TEXT NOT NULL,
     content BLOB NOT NULL,
     PRIMARY KEY (run_id, name)
   ) STRICT;`,
];
