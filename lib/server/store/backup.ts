// A backup is a copy of the database with one more table, for the files that lie beside it.

import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { spawnWorker } from "../../wasm/worker.ts";
import { randomSecret } from "../secrets.ts";
import { CHANGES_FILE } from "./code-changes.ts";

export const DATABASE_FILE = "skillspace.db";
export const KEY_FILE = "codes.key";

/** Deno's `backup` blocks its thread. One step copies one consistent snapshot, as others write. */
const WORKER = `
  import { backup, DatabaseSync } from "node:sqlite";
  onmessage = async ({ data: [from, to] }) => {
    try {
      using source = new DatabaseSync(from, { readOnly: true });
      await backup(source, to, { rate: 2 ** 31 - 1 });
      postMessage({ reply: null });
    } catch ({ name, message }) {
      postMessage({ error: { name, message } });
    }
  };`;

/** The database may be in use. */
export async function writeBackup(folder: string, to: string): Promise<void> {
  const worker = await spawnWorker<string[], null>({ source: WORKER });
  try {
    await worker.call([join(folder, DATABASE_FILE), to]);
  } finally {
    worker.terminate();
  }
  using copy = new DatabaseSync(to);
  copy.exec("CREATE TABLE IF NOT EXISTS backup_files (name TEXT PRIMARY KEY, content TEXT) STRICT");
  for (const name of [KEY_FILE, CHANGES_FILE].filter((name) => existsSync(join(folder, name)))) {
    copy.prepare("REPLACE INTO backup_files VALUES (?, ?)")
      .run(name, readFileSync(join(folder, name), "utf8"));
  }
}

/** Removes a backup's files from its database, and returns them by name. */
export function takeFiles(database: DatabaseSync): Map<string, string> {
  if (!database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'backup_files'").get()) {
    return new Map();
  }
  const rows = database.prepare("SELECT name, content FROM backup_files").all();
  database.exec("DROP TABLE backup_files");
  return new Map(rows.map(({ name, content }) => [String(name), String(content)]));
}

/** Throws the first fault that SQLite finds. */
export function checkIntact(path: string): void {
  using database = new DatabaseSync(path);
  const verdict = String(database.prepare("PRAGMA integrity_check(1)").get()!.integrity_check);
  if (verdict !== "ok") throw new Error(verdict.split("\n").at(-1));
  if (!database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'run_files'").get()) {
    throw new Error("it holds no Skillspace data");
  }
}

/** Backups to download. None stays on the server, where deleting would miss it. */
export class Backups {
  readonly #folder: string;

  constructor(databasePath: string) {
    this.#folder = join(dirname(databasePath), "backup-in-progress");
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async open(): Promise<ReadableStream<Uint8Array>> {
    const folder = join(this.#folder, randomSecret(8));
    const copy = join(folder, "copy.db");
    mkdirSync(folder, { recursive: true });
    try {
      await writeBackup(dirname(this.#folder), copy);
      return (await Deno.open(copy)).readable;
    } finally {
      // The open handle keeps the deleted file readable.
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
