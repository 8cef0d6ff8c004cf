import { type Notice, notice, noticed } from "../../notices/notice.ts";
import { inBlocks } from "../../tables/bytes.ts";
import { LIMITS } from "../../tables/limits.ts";
import { collect } from "../../tables/streams.ts";
import { openText } from "../../tables/text.ts";
import { InputError } from "../../text/errors.ts";
import { counted, listed } from "../../text/wording.ts";
import { corpusFrom, type Text } from "../corpus.ts";
import { type CorpusOptions, splitNamed } from "./fields.ts";
import type { CorpusReading } from "./read-corpus.ts";

export interface FolderFile {
  /** From the corpus's folder, with forward slashes, as in `spam/12.txt`. */
  readonly path: string;
  read(): Promise<Uint8Array>;
}

/** What operating systems leave in folders. */
export const CLUTTER = /(^|\/)(\.|__MACOSX(\/|$)|(Thumbs\.db|desktop\.ini)$)/i;

/**
 * Reads one text a file, from a folder for each class; those may stand in `train` and `test`.
 * The same file under several classes is one text with several labels.
 */
export async function readFolder(
  files: readonly FolderFile[],
  options: CorpusOptions = {},
): Promise<CorpusReading> {
  const name = options.name ?? "The folder";
  const wanted = files.filter(({ path }) => !CLUTTER.test(path))
    .sort((a, b) => a.path < b.path ? -1 : 1);
  const nested = wanted.map(({ path }) => path.split("/")).filter((parts) => parts.length > 1);
  const hasSplits = nested.some((parts) => parts.length > 2) &&
    nested.every(([top]) => splitNamed(top) !== undefined);

  const texts = new Map<string, Text & { labels: string[] }>();
  const classless: string[] = [];
  const unreadable: string[] = [];
  for (const { path, read } of wanted) {
    options.signal?.throwIfAborted();
    const parts = path.split("/");
    const split = hasSplits ? splitNamed(parts.shift()!) : undefined;
    const [label, ...rest] = parts;
    if (rest.length === 0 && !options.unlabelled) {
      classless.push(path);
      continue;
    }
    const text = await textOf(await read(), path, options.encoding);
    if (text === undefined) unreadable.push(path);
    else if (options.unlabelled) texts.set(path, { id: path, text, labels: [] });
    else {
      const key = [split, rest.join("/"), text].join("\0");
      if (!texts.has(key)) texts.set(key, { id: path, text, split, labels: [] });
      texts.get(key)!.labels.push(label);
    }
  }
  if (texts.size === 0) {
    const advice = options.unlabelled
      ? ""
      : " It needs a folder for each class, with a file for each text.";
    throw new InputError(`${name} has no texts.${advice}`);
  }
  const leftOut = (paths: string[], why: string): Notice[] => {
    const message = `Left out ${counted(paths.length, "file")} ${why}: ${listed(paths)}.`;
    return paths.length > 0 ? [notice("files-left-out", "warning", message)] : [];
  };
  return {
    corpus: corpusFrom(texts.values()),
    ...noticed([
      ...leftOut(classless, "in no class's folder"),
      ...leftOut(unreadable, "that held no text"),
    ]),
  };
}

async function textOf(
  bytes: Uint8Array,
  path: string,
  encoding?: string,
): Promise<string | undefined> {
  try {
    const { pieces } = await openText(inBlocks([bytes]), path, LIMITS, { encoding });
    return (await collect(pieces)).join("");
  } catch (error) {
    // A stray picture is passed over, but a wrong encoding would spoil every file.
    if (error instanceof InputError && encoding === undefined) return undefined;
    throw error;
  }
}
