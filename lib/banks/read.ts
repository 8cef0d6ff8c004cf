import { withContent, withTables } from "../tables/open.ts";
import type { Table } from "../tables/table.ts";
import { InputError } from "../text/errors.ts";
import { listed, quoted } from "../text/wording.ts";
import { checkBankSize, checkCount } from "./check.ts";
import { isArchive, openArchive } from "./formats/archive.ts";
import { type BankReading, type Entry, readEntries } from "./formats/entries.ts";
import { giftEntries, isGift } from "./formats/gift/read.ts";
import { moodleEntries } from "./formats/moodle-xml/read.ts";
import { QTI_ROOT, qtiArchiveEntries, qtiEntries } from "./formats/qti/read.ts";
import { withoutUnclosedQuotes } from "./formats/sheet/quotes.ts";
import { sheetEntries } from "./formats/sheet/read.ts";
import { WORKBOOK_INDEX, workbookTables } from "./formats/sheet/workbook.ts";
import { nameOf, readXml } from "./formats/xml.ts";
import { BANK_LIMITS } from "./question.ts";

const XML_START = new RegExp(String.raw`^\s*<(\?xml|!--|!DOCTYPE|quiz\b|${QTI_ROOT})`);
/** Enough of a text to tell its format by. */
const HEAD_LENGTH = 100_000;

/**
 * Reads Moodle XML, QTI, GIFT or a spreadsheet. Only a file that is none of them, or is too large,
 * is refused whole. `stored` has the ids of pictures that the file need not hold.
 */
export async function readBank(
  source: string | Uint8Array,
  name = "The file",
  stored: ReadonlySet<string> = new Set(),
): Promise<BankReading> {
  const warnings: string[] = [];
  const entries = typeof source !== "string" && isArchive(source)
    ? await archiveEntries(source, name, warnings)
    : await textEntries(source, name, warnings);
  if (entries.length === 0) throw new InputError(`${name} has no questions.`);
  checkCount(entries.length, "question", 2 * BANK_LIMITS.questions, `${name} has`);
  const reading = readEntries(entries, warnings, stored);
  reading.leftOut.sort((a, b) => a.file === b.file ? a.line - b.line : 0);
  checkBankSize(reading.taken.map(({ question }) => question));
  return reading;
}

async function archiveEntries(
  bytes: Uint8Array,
  name: string,
  warnings: string[],
): Promise<Entry[]> {
  const archive = openArchive(bytes, name);
  const { paths } = archive;
  if (paths.includes(WORKBOOK_INDEX)) {
    return await tableEntries(workbookTables(archive, name), name, warnings);
  }
  const entries = qtiArchiveEntries(archive, name);
  if (entries) return entries;
  if (paths.length === 1) {
    return await textEntries(archive.read(() => true)[paths[0]], name, warnings);
  }
  throw new InputError(
    `${name} is a zip archive with no QTI 1.2 in it, and is not an .xlsx workbook. It has ${
      listed(paths)
    }.`,
  );
}

async function textEntries(
  source: string | Uint8Array,
  name: string,
  warnings: string[],
): Promise<Entry[]> {
  const options = { name, limits: { unpackedBytes: BANK_LIMITS.fileBytes } };
  const text = await withContent(source, options, async (content) => {
    if (Array.isArray(content)) throw new InputError(`${name} is not a file of questions.`);
    return (await Array.fromAsync(content.pieces)).join("");
  });
  if (/\.xml$/i.test(name) || XML_START.test(text)) {
    const file = readXml(text, name);
    const read = { quiz: moodleEntries, [QTI_ROOT]: qtiEntries }[nameOf(file.root)];
    if (read) return read(file);
    throw new InputError(`${name} is XML, but is neither Moodle XML nor QTI 1.2.`);
  }
  if (/\.gift$/i.test(name) || (!/\.[ct]sv$/i.test(name) && isGift(text.slice(0, HEAD_LENGTH)))) {
    return giftEntries(text);
  }
  const { text: sound, faulty } = withoutUnclosedQuotes(text);
  return [
    ...await withTables(sound, options, (tables) => tableEntries(tables, name, warnings)),
    ...faulty,
  ];
}

async function tableEntries(tables: Table[], name: string, warnings: string[]): Promise<Entry[]> {
  for (const table of tables) {
    const entries = await sheetEntries(table, warnings);
    if (!entries) continue;
    if (tables.length > 1) {
      warnings.push(`Only the sheet ${quoted(table.facts().sheet!)} was read.`);
    }
    return entries;
  }
  throw new InputError(
    `${name} is not GIFT, and has no row with the headings "question" and "answer". The template shows them.`,
  );
}
