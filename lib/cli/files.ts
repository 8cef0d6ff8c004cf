import {
  access,
  constants,
  mkdir,
  open,
  readFile,
  rename,
  rm,
  stat,
  writeFile,
} from "node:fs/promises";
import { dirname, resolve } from "node:path";
import process from "node:process";
import { InputError } from "../text/errors.ts";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "part of the path is not a folder",
  EEXIST: "part of the path is not a folder",
  EACCES: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

/** `deno task` runs in the project's root, but a user's path is relative to where they typed it. */
export function userPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

/** Puts a file system's refusal into words, as in `Cannot read "a.csv": it is a folder.` */
export function fileError(action: string, path: string, cause: unknown): InputError {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  return new InputError(`Cannot ${action} "${path}": ${CAUSES[code] ?? message}.`, { cause });
}

export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return await readFile(userPath(path));
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** Writes beside the target and then renames, so that a crash never leaves half a file. */
export async function writeAtomically(
  path: string,
  content: Uint8Array | string | Iterable<string>,
): Promise<void> {
  const target = userPath(path);
  const draft = draftOf(target);
  try {
    await mkdir(dirname(target), { recursive: true });
    const existing = await stat(target).catch(() => undefined);
    // A device or pipe, such as /dev/null, must be written to and never replaced.
    const replaceable = existing === undefined || existing.isFile();
    const file = await open(replaceable ? draft : target, "w", existing?.mode);
    try {
      const isWhole = typeof content === "string" || content instanceof Uint8Array;
      for (const piece of isWhole ? [content] : content) await file.writeFile(piece);
      if (replaceable) await file.sync();
    } finally {
      await file.close();
    }
    if (replaceable) await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if ((error as Error).name === "AbortError") throw error;
    throw fileError("write", path, error);
  }
}

/** Commands call `checkOutput`, which also looks at what is there. */
export async function checkWritable(path: string): Promise<void> {
  const target = userPath(path);
  try {
    await mkdir(dirname(target), { recursive: true });
    const existing = await stat(target).catch(() => undefined);
    if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    // A file is replaced by one written beside it, so it is the folder that must take a new file.
    if (existing && !existing.isFile()) await access(target, constants.W_OK);
    else await writeFile(draftOf(target), "\n").finally(() => rm(draftOf(target), { force: true }));
  } catch (error) {
    throw fileError("write", path, error);
  }
}

function draftOf(target: string): string {
  return `${target}.${process.pid}.tmp`;
}
