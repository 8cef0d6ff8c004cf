import { notice, noticed } from "../notices/notice.ts";
import { limitsOf } from "../tables/limits.ts";
import { stemOf } from "../tables/file-names.ts";
import { SeveralFiles } from "../tables/open.ts";
import type { NamedSource, Source } from "../tables/table.ts";
import { InputError } from "../text/errors.ts";
import { say, setting } from "../text/message.ts";
import { counted } from "../text/wording.ts";
import { readAnswers } from "./log/rows.ts";
import type { ReadResult } from "./reading.ts";
import { checkCorrectedIds, withCorrectedKey } from "./rules/corrected-key.ts";
import { askAboutLong } from "./rules/questions.ts";
import { applyRules } from "./rules/rules.ts";
import type { ReadOptions } from "./settings.ts";
import { withSheet } from "./sheet/open.ts";
import type { Sheet } from "./sheet/sheet.ts";
import { idsAsIn, QUIZ_JOINT } from "./term/item-names.ts";
import type { Part } from "./term/part.ts";
import { similarIds } from "./term/similar-ids.ts";
import { joinTerm, labelsOf } from "./term/term.ts";

export const ANSWER_SHEET = /answer|response|result|mark|score|data/i;

/**
 * Reads answers from a long or wide table, or from a platform's export. The format and layout are
 * worked out from the content; `options` settle what the file cannot. A list of files, or a zip
 * archive of several, is read as one class.
 */
export async function readResponses(
  source: Source | readonly NamedSource[],
  options: ReadOptions = {},
): Promise<ReadResult> {
  options = { ...options, attempt: options.attempt ?? (options.overTime ? "all" : undefined) };
  const parts = await readParts(
    Array.isArray(source) ? source : [{ ...options, content: source }],
    options,
  );
  refuseUnused(parts, options);
  const [{ name, clues, ...only }] = parts;
  if (only.reading.practice) options = { ...options, overTime: true, attempt: "all" };
  const read = parts.length > 1 || clues.quizzes ? await joinTerm(parts, options) : only;
  const itemIds = idsAsIn(options.earlier, read.responses, clues.quizzes?.[0] ?? stemOf(name));
  // The caller may mean it for a Q-matrix that is read with the same options, so this only warns.
  const unused = options.skillColumn !== undefined && read.layout !== "long" && !read.q
    ? [
      notice(
        "unused-setting",
        "warning",
        say`${setting("skillColumn")} goes with a long table, or with ${setting("q")}.`,
      ),
    ]
    : [];
  return {
    ...read,
    responses: { ...read.responses, itemIds },
    ...read.q && { q: { ...read.q, itemIds } },
    ...noticed([...unused, ...read.notices, ...similarIds(read.responses)]),
  };
}

/** Of several files, one that has a use for a setting is enough. */
function refuseUnused(parts: readonly Part[], options: ReadOptions): void {
  const hasFormat = (...formats: string[]): boolean =>
    parts.some(({ reading }) => formats.includes(reading.format));
  const needs = {
    sheet: !hasFormat("xlsx") && "a workbook",
    delimiter: !hasFormat("text") && "delimited text",
    encoding: !hasFormat("text", "json") && "a text file",
    scaffolding: !parts.some(({ layout }) => layout === "assistments") && "an ASSISTments log",
  };
  for (const [name, file] of Object.entries(needs)) {
    if (!file || !options[name as keyof typeof needs]) continue;
    throw new InputError(say`${setting(name)} applies only to ${file}, and this is none.`);
  }
}

/** An archive among the files is opened, but not one within that. */
async function readParts(
  files: readonly NamedSource[],
  options: ReadOptions,
  areUnpacked = false,
): Promise<Part[]> {
  if (files.length === 0) throw new InputError("There are no files to read.");
  const [parts, labels] = [[] as Part[], labelsOf(files.map(({ name = "" }) => name))];
  const { responses: limit } = limitsOf(options.limits);
  let room = limit;
  for (const [at, file] of files.entries()) {
    const { name = files.length > 1 ? `File ${at + 1}` : undefined, size } = file;
    const own = files.length > 1 ? { key: keyFor(labels[at], labels, options.key) } : {};
    const found = await readPart("content" in file ? file.content : file, {
      ...options,
      ...own,
      // Several files are practice or a test only as a whole.
      overTimeIfPractice: options.overTimeIfPractice && files.length === 1,
      name,
      size,
    })
      .then((part) => [part], (error) => {
        if (error instanceof SeveralFiles && !areUnpacked) {
          return readParts(error.files, options, true);
        }
        throw error;
      });
    for (const part of found) room -= parts[parts.push(part) - 1].responses.item.length;
    if (room < 0) {
      throw new InputError(`The files hold more than the limit of ${counted(limit, "response")}.`);
    }
  }
  return parts;
}

/** A key may name an item with its quiz, as `week1 / Q3`. */
function keyFor(
  label: string,
  labels: readonly string[],
  key: ReadOptions["key"],
): ReadOptions["key"] {
  if (!key || Array.isArray(key)) return key;
  const own = Object.entries(key).flatMap(([id, right]) => {
    const quiz = labels.find((one) => id.startsWith(one + QUIZ_JOINT));
    return quiz === undefined
      ? [[id, right]]
      : quiz === label
      ? [[id.slice((quiz + QUIZ_JOINT).length), right]]
      : [];
  });
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}

function readPart(source: Source, options: ReadOptions): Promise<Part> {
  return withSheet(source, options, {
    favoured: ANSWER_SHEET,
    takesStrings: true,
    read(given): Promise<Part> {
      const sheet = withCorrectedKey(given, understand) ?? understand(given);
      return readAnswers(sheet).then((answers) => {
        checkCorrectedIds(
          sheet,
          [...answers.responses.itemIds, ...answers.clues.names ?? []].map(String),
        );
        return {
          ...answers,
          name: options.name ?? "",
          layout: sheet.table.layout ?? sheet.platform?.layout ?? sheet.layout,
          ...noticed(sheet.notices()),
          reading: sheet.reading(),
        };
      });
    },
  });
}

function understand(sheet: Sheet): Sheet {
  applyRules(sheet);
  if (sheet.layout === "long") askAboutLong(sheet, ["student", "item", "correct"]);
  return sheet;
}
