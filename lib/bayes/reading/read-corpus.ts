import { type Notice, notice, type Noticed, noticed } from "../../notices/notice.ts";
import { type Content, nameOf, tablesOf, withContent } from "../../tables/open.ts";
import { collect } from "../../tables/streams.ts";
import type { Source } from "../../tables/table.ts";
import type { TextFile } from "../../tables/text.ts";
import { InputError } from "../../text/errors.ts";
import { say, sentences, setting } from "../../text/message.ts";
import { listed } from "../../text/wording.ts";
import { allRows, type Corpus, CorpusBuilder, labelCounts } from "../corpus.ts";
import { HEADING_ROWS } from "./columns.ts";
import { type CorpusOptions, findField } from "./fields.ts";
import { addJson } from "./from-json.ts";
import { addTable } from "./from-table.ts";

export interface CorpusReading extends Noticed {
  readonly corpus: Corpus;
}

const JSON_START = /^\s*(\{\s*["}]|\[\s*["{\]])/;
const FASTTEXT_LABEL = "__label__";
const TABLE_NAME = /\.[ct]sv(\.gz)?$/i;
/** A corpus is held in memory, unlike a log of answers. */
const MOST_BYTES = 1 << 30;
/** Stands for the delimiter of a table with one column, whose texts may hold any other. */
const UNIT_SEPARATOR = "\x1f";

/** Reads texts from CSV, a workbook, Parquet, JSON or fastText's lines, gzipped or not. */
export async function readCorpus(
  source: Source,
  options: CorpusOptions = {},
): Promise<CorpusReading> {
  const name = nameOf(options);
  const builder = new CorpusBuilder();
  const notices = await withContent(
    source,
    { ...options, limits: { unpackedBytes: MOST_BYTES, ...options.limits } },
    (content) => addTexts(builder, content, options),
  );
  const corpus = builder.build();
  if (corpus.ids.length === 0) throw new InputError(`${name} has no texts.`);
  if (!options.unlabelled && corpus.labels.every((labels) => labels.length === 0)) {
    const column = setting("labelColumn");
    throw new InputError(
      say`${name} has no labels. Put them under "label", or name their place with ${column}.`,
    );
  }
  return { corpus, ...noticed([...notices, ...labelWarnings(corpus, options)]) };
}

async function addTexts(
  builder: CorpusBuilder,
  content: Content,
  options: CorpusOptions,
): Promise<Notice[]> {
  const asTable = async (delimiter = options.delimiter): Promise<Notice[]> =>
    addTable(builder, await tablesOf(content, { ...options, delimiter }), options);
  if (Array.isArray(content)) return await asTable();
  if (JSON_START.test(content.head)) {
    await addJson(builder, content, options);
    return [];
  }
  const firstLines = content.head.trimStart().split("\n", HEADING_ROWS);
  if (firstLines.slice(0, 3).some((line) => line.startsWith(FASTTEXT_LABEL))) {
    await addFastText(builder, content);
    return [];
  }
  const oneColumn = findField([firstLines[0]], "text", options) === 0;
  if (options.unlabelled && oneColumn) return await asTable(UNIT_SEPARATOR);
  if (!options.unlabelled || isTable(firstLines, content.name, options)) return await asTable();
  // Blank lines are texts too, so that the verdicts line up with the file's lines.
  for (const text of await linesOf(content)) builder.add({ text });
  return [];
}

async function linesOf({ pieces }: TextFile): Promise<string[]> {
  const lines = (await collect(pieces)).join("").split("\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** A text a line, among whose words the labels stand as `__label__spam`. */
async function addFastText(builder: CorpusBuilder, file: TextFile): Promise<void> {
  const label = new RegExp(`${FASTTEXT_LABEL}(\\S+?),?(?: ,)?(?:\\s+|$)`, "g");
  for (const [at, line] of (await linesOf(file)).entries()) {
    const labels = Array.from(line.matchAll(label), ([, name]) => name);
    if (line.trim() === "") continue;
    builder.add({ text: line.replace(label, "").trim(), labels }, `${file.name}, line ${at + 1}`);
  }
}

/** Prose has commas too, so without a heading that says so, only a regular CSV file is a table. */
function isTable(firstLines: readonly string[], name: string, options: CorpusOptions): boolean {
  if (options.textColumn !== undefined || options.delimiter !== undefined) return true;
  const rows = firstLines.filter((line) => line.trim() !== "").map((line) => line.split(/[,;\t|]/));
  if (!TABLE_NAME.test(name)) return findField(rows[0] ?? [], "text", options) >= 0;
  return rows.some((cells) => findField(cells, "text", options) >= 0) ||
    (rows.every((cells) => cells.length > 1) && !rows[0]?.[1].startsWith(" "));
}

function labelWarnings(corpus: Corpus, options: CorpusOptions): Notice[] {
  const names = [...labelCounts(corpus, allRows(corpus)).keys()];
  const gist = (name: string): string =>
    name.normalize("NFKC").toLowerCase().replace(/[\s.,]+/g, "");
  const spellings = new Map<string, number>();
  for (const key of names.map(gist)) spellings.set(key, (spellings.get(key) ?? 0) + 1);
  const alike = names.filter((name) => spellings.get(gist(name))! > 1);
  const withCommas = options.labelSeparator ? [] : names.filter((name) => name.includes(","));
  const notices = [];
  if (alike.length > 0) {
    const message = `These classes look alike, and were kept apart: ${listed(alike)}.`;
    notices.push(notice("alike-classes", "warning", message));
  }
  if (withCommas.length > 0) {
    const text = sentences(
      `Each of these was taken as one class: ${listed(withCommas)}.`,
      say`If they are lists, part them with | or use ${setting("labelSeparator")}.`,
    );
    notices.push(notice("commas-in-classes", "warning", text));
  }
  return notices;
}
