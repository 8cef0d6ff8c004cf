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
  // Times are milliseconds since 1970. AUTOINCREMENT keeps a deleted row's id from coming back.
  `CREATE TABLE classes (
     id TEXT PRIMARY KEY,
     name TEXT NOT NULL,
     created_at INTEGER NOT NULL,
     simulated INTEGER NOT NULL,
     open INTEGER NOT NULL,
     code_number INTEGER NOT NULL,
     lessons INTEGER
   ) STRICT;
   CREATE TABLE learners (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
     name TEXT NOT NULL,
     code_hash TEXT NOT NULL UNIQUE,
     joined_at INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE variants (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
     exercise TEXT NOT NULL,
     seed INTEGER NOT NULL,
     drawn_at INTEGER NOT NULL,
     hints INTEGER NOT NULL DEFAULT 0,
     revealed INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   CREATE INDEX variants_by_learner ON variants (learner_id, exercise);
   CREATE TABLE attempts (
     id INTEGER PRIMARY KEY,
     variant_id INTEGER NOT NULL REFERENCES variants ON DELETE CASCADE,
     number INTEGER NOT NULL,
     answer TEXT,
     correct INTEGER NOT NULL,
     mistake TEXT,
     hints INTEGER NOT NULL,
     after_solution INTEGER NOT NULL,
     at INTEGER NOT NULL,
     seconds REAL NOT NULL,
     UNIQUE (variant_id, number)
   ) STRICT;
   CREATE TABLE learner_uploads (
     learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
     upload_id TEXT NOT NULL REFERENCES uploads ON DELETE CASCADE,
     PRIMARY KEY (learner_id, upload_id)
   ) STRICT;`,

  // A question's content is JSON. One with no bank was deleted, and stays for its attempts' sake.
  // A class's `banks` is a JSON list of ids, some of which are built in. A fit is a model file, or
  // null where it did not beat the priors.
  `CREATE TABLE banks (
     id TEXT PRIMARY KEY,
     name TEXT NOT NULL
   ) STRICT;
   CREATE TABLE questions (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     bank_id TEXT REFERENCES banks ON DELETE SET NULL
   ) STRICT;
   CREATE TABLE question_versions (
     question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
     version INTEGER NOT NULL,
     content TEXT NOT NULL,
     PRIMARY KEY (question_id, version)
   ) STRICT;
   CREATE TABLE class_fits (
     class_id TEXT PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
     responses INTEGER NOT NULL,
     model BLOB
   ) STRICT;
   ALTER TABLE classes ADD COLUMN banks TEXT NOT NULL DEFAULT '["naive-bayes"]';
   ALTER TABLE variants ADD COLUMN version INTEGER NOT NULL DEFAULT 1;`,

  // A question's JSON may now have a passage, pictures and several answers to tick. A class's
  // `taught` is a JSON list of sections' ids, and the server moves `lessons` there. A solution was
  // shown `revealed_after` milliseconds after its variant's first attempt. A deleted upload's parts
  // are erased after it, one at a time.
  `CREATE TABLE typeset_versions (
     question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
     version INTEGER NOT NULL,
     typesetter TEXT NOT NULL,
     summary TEXT NOT NULL,
     html BLOB NOT NULL,
     PRIMARY KEY (question_id, version)
   ) STRICT;
   CREATE TABLE pictures (
     id TEXT PRIMARY KEY,
     content BLOB NOT NULL
   ) STRICT;
   CREATE TABLE picture_uses (
     question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
     picture_id TEXT NOT NULL REFERENCES pictures,
     PRIMARY KEY (question_id, picture_id)
   ) STRICT;
   CREATE TABLE upload_parts (
     upload_id TEXT NOT NULL,
     position INTEGER NOT NULL,
     content BLOB NOT NULL,
     PRIMARY KEY (upload_id, position)
   ) STRICT;
   CREATE INDEX variants_by_exercise ON variants (exercise);
   ALTER TABLE classes ADD COLUMN taught TEXT;
   ALTER TABLE variants ADD COLUMN revealed_after INTEGER NOT NULL DEFAULT 0;`,
];
