import type { Dirent } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { type CorpusOptions, splitNamed } from "../bayes/reading/fields.ts";
import { type CorpusReading, readCorpus } from "../bayes/reading/read-corpus.ts";
import { CLUTTER, type FolderFile, readFolder } from "../bayes/reading/read-folder.ts";
import { CORPUS_SETTINGS, TABLE_SETTINGS } from "../settings/reading.ts";
import { pick, type ValuesOf } from "../settings/setting.ts";
import { InputError } from "../text/errors.ts";
import { fileError, readBytes, userPath } from "./files.ts";

export const CORPUS_FLAGS = { ...CORPUS_SETTINGS, ...TABLE_SETTINGS };

type CorpusFlags = ValuesOf<typeof CORPUS_FLAGS>;

/** Reads texts from a file, a folder, or standard input for `-`. */
export async function loadCorpus(
  path: string,
  flags: CorpusFlags,
  { unlabelled }: Pick<CorpusOptions, "unlabelled"> = {},
): Promise<CorpusReading> {
  const name = path === "-" ? "standard input" : path;
  const options = { ...pick(CORPUS_FLAGS, flags), unlabelled, name };
  if (path === "-") return await readCorpus(process.stdin, options);
  if (!await isFolder(path)) return await readCorpus(await readBytes(path), options);
  return await readFolder(await filesIn(path, [], !options.unlabelled), options);
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(userPath(path)).catch(() => undefined))?.isDirectory() ?? false;
}

async function filesIn(root: string, folders: string[], labelled: boolean): Promise<FolderFile[]> {
  const folder = join(root, ...folders);
  const entries: Dirent[] = await readdir(userPath(folder), { withFileTypes: true })
    .catch((error) => Promise.reject(fileError("read", folder, error)));
  const files: FolderFile[][] = [];
  for (const entry of entries.filter(({ name }) => !CLUTTER.test(name))) {
    const parts = [...folders, entry.name];
    const path = join(root, ...parts);
    // Links are followed only as deep as classes go, so that a loop of them ends.
    const followed = entry.isSymbolicLink() && await isFolder(path);
    if (entry.isDirectory() || (followed && parts.length <= 2)) {
      files.push(await filesIn(root, parts, labelled));
    } else if (!followed && (entry.isFile() || entry.isSymbolicLink())) {
      files.push([{ path: parts.join("/"), read: () => readBytes(path) }]);
    }
  }
  const found = files.flat();
  if (labelled && found.length === 0 && isTrainingClass(folders)) {
    throw new InputError(
      `The class "${folders.at(-1)}" has no examples: "${folder}" is empty. Fill or remove it.`,
    );
  }
  return found;
}

function isTrainingClass(folders: readonly string[]): boolean {
  return folders.length === 2
    ? splitNamed(folders[0]) === "train"
    : folders.length === 1 && splitNamed(folders[0]) === undefined;
}
