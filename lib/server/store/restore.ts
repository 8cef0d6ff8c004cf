import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { InputError } from "../../text/errors.ts";
import { checkIntact, DATABASE_FILE, KEY_FILE, takeFiles } from "./backup.ts";
import { CHANGES_FILE, CodeChanges } from "./code-changes.ts";
import { openDatabase } from "./database.ts";
import { lockFolder } from "./lock.ts";

export interface Restored {
  /** How many of each the backup holds. */
  readonly counts: Readonly<Record<"classes" | "learners" | "attempts" | "banks" | "runs", number>>;
  /** How many codes were reset after the backup, and stay so. */
  readonly keptResets: number;
  /** Without a key, each class gets a new code and each device must sign in again. */
  readonly hasKey: boolean;
  /** The folder to which what was there has been moved. */
  readonly setAside?: string;
}

const TABLES = ["classes", "learners", "attempts", "banks", "runs"] as const;
/** A log left by an unclean stop would be played over the restored file, and ruin it. */
const DATABASE_FILES = ["-wal", "-shm", ""].map((ending) => DATABASE_FILE + ending);

const WORKPLACE = "restore-in-progress-";
const SET_ASIDE = "before-restore-";

export const RESTORE_UNDONE = "A restore was cut off. It has been undone, so the data is as it " +
  "was before. Stop the server and restore again.";

/** Takes a backup, or a bare copy of the database. A bad one changes nothing in `folder`. */
export function restoreBackup(backup: string, folder: string): Restored {
  using _lock = lockFolder(folder);
  undoCutOffRestore(folder);
  const workplace = mkdtempSync(join(folder, WORKPLACE));
  try {
    const copy = join(workplace, DATABASE_FILE);
    copyFileSync(backup, copy);
    Deno.chmodSync(copy, 0o600);
    const { files, ...found } = prepare(copy, backup, new CodeChanges(folder));
    const [key, keyPath] = [files.get(KEY_FILE), join(folder, KEY_FILE)];
    const hasOtherKey = key && existsSync(keyPath) && readFileSync(keyPath, "utf8") !== key;
    const setAside = moveAside(folder, [...DATABASE_FILES, ...hasOtherKey ? [KEY_FILE] : []]);
    if (key) writeFileSync(keyPath, key, { mode: 0o600, flush: true });
    appendFileSync(join(folder, CHANGES_FILE), files.get(CHANGES_FILE) ?? "", { mode: 0o600 });
    renameSync(copy, join(folder, DATABASE_FILE));
    return { ...found, hasKey: existsSync(keyPath), setAside };
  } finally {
    undoCutOffRestore(folder);
  }
}

/**
 * Removes what a restore worked in, and puts back what it had set aside unless its last step was
 * taken. Says whether anything was undone. It may itself be cut off and called again.
 */
export function undoCutOffRestore(folder: string): boolean {
  const named = (start: string): string[] =>
    readdirSync(folder).filter((name) => name.startsWith(start)).sort().map((name) =>
      join(folder, name)
    );
  const hasDatabase = (place: string): boolean => existsSync(join(place, DATABASE_FILE));
  const workplaces = named(WORKPLACE);
  const unfinished = workplaces.filter(hasDatabase);
  const aside = named(SET_ASIDE).at(-1);
  const changedAt = (path: string): number => statSync(path).mtimeMs;
  // The database moves after its log, so while it is in place only a log can be on its way.
  const isOurs = (aside: string): boolean =>
    !hasDatabase(folder) ||
    (!hasDatabase(aside) &&
      unfinished.some((workplace) => changedAt(workplace) <= changedAt(aside)));
  if (unfinished.length > 0 && aside && isOurs(aside)) {
    for (const name of [KEY_FILE, ...DATABASE_FILES]) {
      if (existsSync(join(aside, name))) renameSync(join(aside, name), join(folder, name));
    }
    if (readdirSync(aside).length === 0) rmSync(aside, { recursive: true });
  }
  for (const workplace of workplaces) rmSync(workplace, { recursive: true, force: true });
  return unfinished.length > 0;
}

/** Checks the copy, and brings its schema and its codes up to date. */
function prepare(
  copy: string,
  name: string,
  changes: CodeChanges,
): Pick<Restored, "counts" | "keptResets"> & { files: Map<string, string> } {
  try {
    checkIntact(copy);
    using database = openDatabase(copy);
    const count = (table: string): unknown =>
      database.prepare(`SELECT count(*) AS count FROM ${table}`).get()!.count;
    return {
      files: takeFiles(database),
      keptResets: changes.applyTo(database),
      counts: Object.fromEntries(
        TABLES.map((table) => [table, count(table)]),
      ) as Restored["counts"],
    };
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new InputError(`Cannot restore "${name}": ${message}. Nothing was changed.`);
  }
}

function moveAside(folder: string, names: readonly string[]): string | undefined {
  const present = names.filter((name) => existsSync(join(folder, name)));
  if (present.length === 0) return undefined;
  const aside = join(folder, SET_ASIDE + new Date().toISOString().replaceAll(":", "-"));
  mkdirSync(aside);
  for (const name of present) renameSync(join(folder, name), join(aside, name));
  return aside;
}
