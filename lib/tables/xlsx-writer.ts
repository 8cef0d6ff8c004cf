// Writes plain tables as a workbook. write-excel-file took 7 CPU seconds and 800 MB more for the
// tables of 5,000 students.
import { Zip, ZipDeflate, type ZipInputFile } from "fflate";
import { joinBytes } from "./bytes.ts";

export interface Sheet {
  readonly name: string;
  readonly headings: readonly string[];
  readonly rows: readonly (readonly (string | number | null)[])[];
}

/** Starts one file of a zip, and so chooses how it is packed. */
export type Packer = (path: string) => ZipInputFile & Pick<ZipDeflate, "push">;

const deflated: Packer = (path) => new ZipDeflate(path, { level: 1 });

/** Excel calls a workbook with a longer text damaged. */
export const LONGEST_CELL = 32_767;
const WIDEST_COLUMN = 90;
const MEASURED_ROWS = 200;
const PIECE_LENGTH = 1 << 16;

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
/** Style 1 is bold. */
const STYLES = `<styleSheet ${MAIN}>
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

/** Text goes into cells of text, which a spreadsheet never runs as formulas. */
export function xlsxBytes(sheets: readonly Sheet[], packer = deflated): Uint8Array {
  const strings = new Map<string, number>();
  const parts = [
    ...sheets.map((sheet, at) => ({
      path: `worksheets/sheet${at + 1}.xml`,
      type: "worksheet",
      pieces: sheetXml(sheet, strings),
    })),
    { path: "styles.xml", type: "styles", pieces: [STYLES] },
    { path: "sharedStrings.xml", type: "sharedStrings", pieces: stringsXml(strings) },
  ];
  const book = { path: "workbook.xml", type: "sheet.main", pieces: [bookXml(sheets)] };
  return zipped(packer, {
    "[Content_Types].xml": [typesXml([book, ...parts])],
    "_rels/.rels": [relationshipsXml([{ path: "xl/workbook.xml", type: "officeDocument" }])],
    "xl/_rels/workbook.xml.rels": [relationshipsXml(parts)],
    ...Object.fromEntries([book, ...parts].map(({ path, pieces }) => [`xl/${path}`, pieces])),
  });
}

/** Takes the files in order, a piece at a time, so that no sheet is ever whole as text. */
function zipped(packer: Packer, files: Record<string, Iterable<string>>): Uint8Array {
  const chunks: Uint8Array[] = [];
  const encoder = new TextEncoder();
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [path, pieces] of Object.entries(files)) {
    const file = packer(path);
    zip.add(file);
    let text = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
    for (const piece of pieces) {
      text += piece;
      if (text.length < PIECE_LENGTH) continue;
      file.push(encoder.encode(text));
      text = "";
    }
    file.push(encoder.encode(text), true);
  }
  zip.end();
  return joinBytes(chunks);
}

function* sheetXml({ headings, rows }: Sheet, strings: Map<string, number>): Generator<string> {
  const measured = [headings, ...rows.slice(0, MEASURED_ROWS)];
  const columns = headings.map((_, at) => {
    const longest = Math.max(...measured.map((row) => String(row[at] ?? "").length));
    const width = Math.min(WIDEST_COLUMN, longest + 2);
    return `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`;
  });
  yield `<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' +
    `</sheetView></sheetViews><cols>${columns.join("")}</cols><sheetData>`;
  const starts = headings.map((_, column) => `<c r="${columnLetters(column)}`);
  for (let at = 0; at <= rows.length; at++) {
    const row = at === 0 ? headings : rows[at - 1];
    const place = `${at + 1}"${at === 0 ? ' s="1"' : ""}`;
    const [ofNumber, ofText] = [`${place}><v>`, `${place} t="s"><v>`];
    let xml = `<row r="${at + 1}">`;
    for (let column = 0; column < row.length; column++) {
      const cell = row[column];
      if (typeof cell === "string") {
        if (!strings.has(cell)) strings.set(cell, strings.size);
        xml += `${starts[column]}${ofText}${strings.get(cell)}</v></c>`;
      } else if (Number.isFinite(cell)) xml += `${starts[column]}${ofNumber}${cell}</v></c>`;
    }
    yield `${xml}</row>`;
  }
  yield "</sheetData></worksheet>";
}

function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + column % 26);
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}

function* stringsXml(strings: Map<string, number>): Generator<string> {
  yield `<sst ${MAIN}>`;
  for (const text of strings.keys()) {
    const kept = text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL - 1)}…` : text;
    yield `<si><t xml:space="preserve">${escaped(kept)}</t></si>`;
  }
  yield "</sst>";
}

/** What XML cannot hold is written as `_x0007_`, and so text that looks like that is escaped too. */
function escaped(text: string): string {
  const hex = (letter: string): string => letter.charCodeAt(0).toString(16).padStart(4, "0");
  return text
    .replace(/_(?=x[\da-fA-F]{4}_)|[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]/gu, (one) => `_x${hex(one)}_`)
    .replace(/[&<>"\r]/g, (one) => `&#${one.charCodeAt(0)};`);
}

function bookXml(sheets: readonly Sheet[]): string {
  const entries = sheets.map(({ name }, at) =>
    `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`
  );
  return `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews>` +
    `<sheets>${entries.join("")}</sheets></workbook>`;
}

type Parts = readonly { path: string; type: string }[];

function relationshipsXml(parts: Parts): string {
  const entries = parts.map(({ path, type }, at) =>
    `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${
    entries.join("")
  }</Relationships>`;
}

function typesXml(parts: Parts): string {
  const kind = "application/vnd.openxmlformats";
  const entries = parts.map(({ path, type }) =>
    `<Override PartName="/xl/${path}" ContentType="${kind}-officedocument.spreadsheetml.${type}+xml"/>`
  );
  return `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    `<Default Extension="rels" ContentType="${kind}-package.relationships+xml"/>` +
    `<Default Extension="xml" ContentType="application/xml"/>${entries.join("")}</Types>`;
}
