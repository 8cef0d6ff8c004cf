import { type Notice, notice } from "../../notices/notice.ts";
import type { Row } from "../../tables/row.ts";
import type { Table } from "../../tables/table.ts";
import { InputError } from "../../text/errors.ts";
import { say, setting } from "../../text/message.ts";
import { quoted } from "../../text/wording.ts";
import type { CorpusBuilder } from "../corpus.ts";
import { type Columns, findColumns } from "./columns.ts";
import { type CorpusOptions, findField, readSplit, splitLabels } from "./fields.ts";

/** Reads a CSV file or a workbook, one text a row. */
export async function addTable(
  builder: CorpusBuilder,
  tables: readonly Table[],
  options: CorpusOptions,
): Promise<Notice[]> {
  const hasTexts = ({ sample }: Table): boolean =>
    sample.some(({ cells }) => findField(cells, "text", options) >= 0);
  const table = tables.find(hasTexts) ?? tables[0];
  const columns = findColumns(table, options);
  await table.scan((row) => {
    if (row.line <= columns.headingLine) return;
    const place = `${table.name}, line ${row.line}`;
    if (!row.isBlankFrom(columns.width)) {
      throw new InputError(
        `${place}: there are more than ${columns.width} cells. ` +
          "Put double quotes around a text that holds the separator.",
      );
    }
    const content = {
      id: row.text(columns.id) || undefined,
      text: [columns.text, ...columns.spill].map((at) => row.text(at)).filter(Boolean).join(", "),
    };
    if (options.unlabelled) return builder.add(content, place);
    const labels = labelsOf(row, columns, place, options);
    builder.add({ ...content, labels, split: readSplit(row.text(columns.split), place) }, place);
  });
  const others = say`Read only ${table.name}. Pick another sheet with ${setting("sheet")}.`;
  return [
    ...tables.length > 1 ? [notice("other-sheets", "warning", others)] : [],
    ...columns.guess ? [notice("guessed-columns", "warning", columns.guess)] : [],
  ];
}

function labelsOf(row: Row, columns: Columns, place: string, options: CorpusOptions): string[] {
  const { label, indicators, headings } = columns;
  if (label >= 0) return splitLabels(row.text(label), headings[label] ?? "", options);
  return indicators.filter((column) => {
    const flag = row.text(column);
    if (/^[01]?$/.test(flag)) return flag === "1";
    throw new InputError(
      `${place}: ${quoted(headings[column])} must be 0 or 1, not ${quoted(flag)}.`,
    );
  }).map((column) => headings[column]);
}
