// Corrections name their columns by heading, so they still hold in a mended file or another sheet.
import type { Reading } from "../../lib/attempts/reading.ts";
import type { ColumnChoice } from "../../lib/attempts/settings.ts";
import { READING_SETTINGS } from "../../lib/settings/reading.ts";
import type { Setting } from "../../lib/settings/setting.ts";
import { listed } from "../../lib/text/wording.ts";
import type { Field, Option, Values } from "./Fields.tsx";

const ITEMS = { key: "items", label: READING_SETTINGS.items.label };
const IGNORE = { key: "ignore", label: READING_SETTINGS.ignore.label };

const LIST_FIELDS = [ITEMS, IGNORE];

type Columns = Reading["columns"];

export function headingsOf(columns: Columns): string[] {
  return columns.map(({ heading }) => heading);
}

export function columnOptions(headings: readonly string[]): Option[] {
  return choicesOf(headings).map((choice, at) => [choice, headings[at] || `Column ${at + 1}`]);
}

/**
 * Unticking an answer column passes it over, and does not fix the list of answer columns, which
 * would shut out a question that a mended file adds.
 */
export function listFields(columns: Columns): Field[] {
  const options = columnOptions(headingsOf(columns));
  const found = options.filter((_, at) => columns[at].use === "answers").map(([choice]) => choice);
  const ticked = (values: Values): unknown[] =>
    without(listOf(values.items) ?? found, listOf(values.ignore));
  const items: Field = {
    ...ITEMS,
    type: "ticks",
    options,
    usual: found,
    read: ticked,
    write(values, next): Values {
      const added = without(next as unknown[], ticked(values));
      const removed = without(ticked(values), next as unknown[]);
      const ignore = [...without(listOf(values.ignore) ?? [], added), ...removed];
      const fixed = [...new Set([...listOf(values.items) ?? found, ...added])];
      return { ...values, ignore, ...added.length > 0 && { items: fixed } };
    },
  };
  const isLong = columns.some(({ use }) => use === "item");
  return [...isLong ? [] : [items], { ...IGNORE, type: "ticks", options, usual: [] }];
}

/** The corrections as the reader takes them. */
export function readingSettings(values: Values): Values {
  const [items, ignore] = [listOf(values.items), listOf(values.ignore)];
  return {
    ...values,
    items: items && without(items, ignore),
    ignore: ignore?.length ? ignore : undefined,
  };
}

/**
 * Carries corrections from a table with the headings `before` to one with `after`, and says what
 * could not be carried. A stored run's may be positions, and have no `before`.
 */
export function followHeadings(
  values: Values,
  before: readonly string[] | undefined,
  after: readonly string[],
): { reading: Values; notes: string[] } {
  const choices = choicesOf(after);
  const lost = new Set<ColumnChoice>();
  function follow(choice: ColumnChoice): ColumnChoice[] {
    if (before === undefined) {
      return [typeof choice === "number" ? choices[choice - 1] ?? choice : choice];
    }
    // One that this form did not make, such as `quiz+question`, is the reader's to judge.
    if (typeof choice === "string" && (choices.includes(choice) || !before.includes(choice))) {
      return [choice];
    }
    lost.add(typeof choice === "number" ? before[choice - 1] || choice : choice);
    return [];
  }
  const reading = { ...values };
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) continue;
    if (key.endsWith("Column")) [reading[key]] = follow(value as ColumnChoice);
    if (LIST_FIELDS.some((field) => field.key === key)) {
      const kept = (value as ColumnChoice[]).flatMap(follow);
      reading[key] = kept.length > 0 ? kept : undefined;
    }
  }
  const unseen = reading.items && before ? without(after, before) : [];
  const notes = [
    lost.size > 0 &&
    `The corrections for ${listed([...lost])} were undone, since this table's headings differ.`,
    unseen.length > 0 &&
    `New in this table, and not ticked under “${ITEMS.label}”: ${listed(unseen)}.`,
  ];
  return { reading, notes: notes.filter((note) => note !== false) };
}

/** A file under another name is the same test, mended, if it has most of the same headings. */
export function isMendedFile(before: readonly string[] = [], after: readonly string[]): boolean {
  const lost = without(before, after).length + without(after, before).length;
  return before.length > 0 && lost <= (before.length + after.length) / 5;
}

/** Another quiz may have the same headings and another key, so what is kept is always said. */
export function carryToOtherFile(
  ...[values, before, after]: Parameters<typeof followHeadings>
): ReturnType<typeof followHeadings> {
  const labels = (some: Values): string[] =>
    Object.entries<Setting>(READING_SETTINGS)
      .flatMap(([key, { label = key }]) => some[key] === undefined ? [] : `“${label}”`);
  if (labels(values).length === 0) return { reading: {}, notes: [] };
  if (!isMendedFile(before, after)) {
    const note = `This file has other headings, so these were cleared: ${
      labels(values).join(", ")
    }.`;
    return { reading: {}, notes: [note] };
  }
  const { reading, notes } = followHeadings(values, before, after);
  const kept = `Kept from the earlier file: ${labels(reading).join(", ")}. ` +
    "If this is another test, undo them.";
  return { reading, notes: [...labels(reading).length > 0 ? [kept] : [], ...notes] };
}

/** A column goes by its position only where its heading is blank or shared. */
function choicesOf(headings: readonly string[]): ColumnChoice[] {
  const counts = new Map<string, number>();
  for (const heading of headings) counts.set(heading, (counts.get(heading) ?? 0) + 1);
  return headings.map((heading, at) => heading && counts.get(heading) === 1 ? heading : at + 1);
}

function listOf(value: unknown): unknown[] | undefined {
  return value as unknown[] | undefined;
}

function without<T>(list: readonly T[], others: readonly T[] = []): T[] {
  const excluded = new Set(others);
  return list.filter((entry) => !excluded.has(entry));
}
