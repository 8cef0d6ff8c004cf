import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../text/errors.ts";
import { MIGRATIONS } from "./migrations.ts";

const BUSY_MS = 5000;
const PURGE_RETRY_MS = 200;

/** Opens or creates the database at `path`, or `:memory:`, and brings its schema up to date. */
export function openDatabase(path: string, migrations = MIGRATIONS): DatabaseSync {
  let database: DatabaseSync | undefined;
  try {
    database = new DatabaseSync(path);
    // With WAL, NORMAL keeps every commit when the process dies, and the file whole when the power
    // does. `secure_delete` overwrites what a user deletes.
    database.exec(`
      PRAGMA busy_timeout = ${BUSY_MS};
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      PRAGMA foreign_keys = ON;
      PRAGMA secure_delete = ON;
    `);
    migrate(database, migrations);
    return database;
  } catch (cause) {
    database?.close();
    const reason = (cause as Error).message;
    throw new InputError(`Cannot open the database "${path}": ${reason}.`, { cause });
  }
}

/** Commits all that `work` writes, or none of it. Transactions may nest. */
export function transaction<T>(database: DatabaseSync, work: () => T): T {
  database.exec("SAVEPOINT work");
  try {
    const result = work();
    database.exec("RELEASE work");
    return result;
  } catch (error) {
    // SQLite has already rolled back after some faults, such as a full disk.
    if (database.isTransaction) database.exec("ROLLBACK TO work; RELEASE work");
    throw error;
  }
}

/**
 * Empties the write-ahead log, which still holds copies of whatever was deleted. A reader such as a
 * backup prevents that. Waiting for it in SQLite would stop the server, so this tries again later.
 */
export async function purgeLog(database: DatabaseSync): Promise<void> {
  while (database.isOpen && !tryToPurge(database)) await sleep(PURGE_RETRY_MS);
}

function tryToPurge(database: DatabaseSync): boolean {
  database.exec("PRAGMA busy_timeout = 0");
  try {
    return database.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get()!.busy === 0;
  } finally {
    database.exec(`PRAGMA busy_timeout = ${BUSY_MS}`);
  }
}

function migrate(database: DatabaseSync, migrations: readonly string[]): void {
  const version = database.prepare("PRAGMA user_version").get()!.user_version as number;
  if (version > migrations.length) {
    throw new Error(
      `it has version ${version} and this release knows up to ${migrations.length}, ` +
        "so update Skillspace",
    );
  }
  for (let step = version; step < migrations.length; step++) {
    transaction(database, () => {
      database.exec(migrations[step]);
      database.exec(`PRAGMA user_version = ${step + 1}`);
    });
  }
}
