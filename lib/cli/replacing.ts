// Without --force, a command replaces only a file that it could have written itself.
import type { BigIntStats } from "node:fs";
import { open, stat } from "node:fs/promises";
import type { Setting } from "../settings/setting.ts";
import { toggle } from "../settings/values.ts";
import { InputError } from "../text/errors.ts";
import { checkWritable, fileError, userPath } from "./files.ts";

export const FORCE_FLAG = {
  value: toggle(),
  help: "Replace a file of another kind",
} satisfies Setting;

/** What a command writes, and how an earlier one is recognised. */
export interface FileKind {
  /** Ends the sentence "It is not …". */
  readonly name: string;
  /** `start` is the file's first bytes, as UTF-8. */
  recognises(start: string, path: string): boolean | Promise<boolean>;
}

const START_BYTES = 1 << 16;

export function matchedBy(name: string, pattern: RegExp): FileKind {
  return { name, recognises: (start) => pattern.test(start) };
}

export const MODEL_FILE = matchedBy("a model", /^SKILLSPC/);

/** A page or a drawing names the command that made it. Earlier releases' pages name none. */
export function pageBy(command: string): FileKind {
  return {
    name: `a page or plot that "${command}" wrote`,
    recognises: (start) =>
      /generator"?(?: content)?="Skillspace (\w+)"/.exec(start)?.[1] === command ||
      (!start.includes('<meta name="generator"') && start.includes('class="brand">Skillspace<')),
  };
}

/**
 * Refuses, before any long work, a target that cannot be written or whose content would be lost.
 * Not even --force replaces one of the `inputs`.
 */
export async function checkOutput(
  path: string,
  kind: FileKind,
  { force }: { force?: boolean },
  inputs: readonly (string | undefined)[] = [],
): Promise<void> {
  const existing = await statOf(path);
  if (existing?.isFile() && existing.size > 0) {
    for (const input of inputs) {
      const same = input === undefined ? undefined : await statOf(input);
      // By identity and not by name, since either may be a link to the other.
      if (same?.dev !== existing.dev || same.ino !== existing.ino) continue;
      throw new InputError(`Cannot write "${path}": it is also the input, which would be lost.`);
    }
    if (!force && !await kind.recognises(await startOf(path), path)) {
      throw new InputError(
        `"${path}" exists and is not ${kind.name}, so it was left as it is. ` +
          "Name another file, or add --force to replace it.",
      );
    }
  }
  await checkWritable(path);
}

function statOf(path: string): Promise<BigIntStats | undefined> {
  return stat(userPath(path), { bigint: true }).catch(() => undefined);
}

async function startOf(path: string): Promise<string> {
  const file = await open(userPath(path))
    .catch((error) => Promise.reject(fileError("read", path, error)));
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(START_BYTES), 0, START_BYTES, 0);
    return new TextDecoder().decode(buffer.subarray(0, bytesRead));
  } finally {
    await file.close();
  }
}
