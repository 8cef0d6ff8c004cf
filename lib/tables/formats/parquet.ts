import { parquetMetadata, parquetScan, parquetSchema, type SchemaElement } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { InputError } from "../../text/errors.ts";
import { counted } from "../../text/wording.ts";
import { pause, tooDense, tooLarge } from "../bytes.ts";
import { type Limits, MOST_CELLS, MOST_PACKING } from "../limits.ts";
import { cellText, Row } from "../row.ts";
import { sampleOf, type Table, type Visit } from "../table.ts";

/** Opens a Parquet file. A row's line is its number, and the columns' names are row 0. */
export async function openParquet(
  file: ArrayBuffer,
  name: string,
  limits: Limits,
  signal?: AbortSignal,
): Promise<Table> {
  const damaged = (cause: unknown): never => {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`${name} is a Parquet file that is damaged or cut short.`, { cause });
  };
  let [unpacked, groupStart] = [0, 0];
  function unpack(bytes: number): void {
    unpacked += bytes;
    if (unpacked > limits.archiveBytes + MOST_PACKING * file.byteLength) throw tooDense(name);
    if (unpacked - groupStart > 2 * limits.archiveBytes) {
      throw tooLarge(name, 2 * limits.archiveBytes);
    }
  }
  // A page's size is counted before it is unpacked, since the file's own totals may be false.
  const counting = Object.fromEntries(
    Object.entries(compressors).map(([codec, inflate]) => [
      codec,
      (input: Uint8Array, length: number) => (unpack(length), inflate(input, length)),
    ]),
  );

  const { metadata, fields, scales } = await Promise.resolve(file).then(readSchema).catch(damaged);
  const scan = parquetScan({ file, metadata, compressors: counting, utf8: false });
  const { ranges, readColumn } = await scan.catch(damaged);
  const values = metadata.row_groups.map(({ num_rows, columns }) =>
    columns.reduce((sum, one) => sum + Number(one.meta_data?.num_values ?? 0), 0) +
    Number(num_rows)
  );
  if (values.some((count) => count > MOST_CELLS)) {
    const limit = counted(MOST_CELLS, "cell");
    throw new InputError(
      `${name} has a row group of more than the limit of ${limit}. Save it as CSV.`,
    );
  }
  // pandas gives its index this name, where in CSV it has none.
  const header = new Row(
    fields.map((one) => String(one.name).replace(/^__index_level_0__$/, "")),
    0,
  );
  const readers: ((value: unknown) => string)[] = [];

  /** Decodes one group of rows, and returns a function that visits them. */
  async function groupAt(position: number): Promise<(visit: Visit) => boolean> {
    const { rowStart = 0, rowEnd = 0 } = ranges[position] ?? {};
    const columns: ArrayLike<unknown>[] = [];
    groupStart = unpacked;
    for (const [at, { name: column }] of rowEnd > 0 ? fields.entries() : []) {
      const cells = await (async () => await readColumn({ column, rowStart, rowEnd }))().catch(
        damaged,
      );
      if (cells.length < rowEnd - rowStart) damaged(undefined);
      // A dictionary holds a text once, however many rows have it.
      for (const cell of cells) if (cell?.length > 0) unpack(cell.length);
      readers[at] ??= cellReader(cells, scales[at]);
      columns.push(cells);
    }
    return (visit) => {
      for (let at = 0; at < rowEnd - rowStart && columns.length > 0; at++) {
        const row = new Row(
          columns.map((cells, column) => readers[column](cells[at])),
          rowStart + at + 1,
        );
        if (!row.isBlankFrom(0) && visit(row)) return true;
      }
      return false;
    };
  }

  const first = await groupAt(0);
  return {
    name,
    ...sampleOf((visit) => visit(header) || first(visit), ranges.length <= 1),
    async scan(visit): Promise<void> {
      visit(header);
      for (let position = 0; position < ranges.length; position++) {
        await pause(signal);
        (position === 0 ? first : await groupAt(position))((row) => void visit(row));
      }
    },
    facts: () => ({ format: "parquet" }),
  };
}

interface Schema {
  readonly metadata: ReturnType<typeof parquetMetadata>;
  readonly fields: readonly SchemaElement[];
  /** By field: its number of decimals, if it is a decimal. */
  readonly scales: readonly (number | undefined)[];
}

/** The library would round a decimal to a double, and merge long ids. So it is not told of them. */
function readSchema(file: ArrayBuffer): Schema {
  const metadata = parquetMetadata(file);
  const fields = parquetSchema(metadata).children.map(({ element }) => element);
  const scales = fields.map((field) => {
    if (field.converted_type !== "DECIMAL") return undefined;
    field.converted_type = field.logical_type = undefined;
    return Math.max(0, Math.min(field.scale ?? 0, 76));
  });
  return { metadata, fields, scales };
}

/** Bytes are text if all of a column's first ones are, and otherwise hexadecimal. */
function cellReader(cells: ArrayLike<unknown>, scale?: number): (value: unknown) => string {
  if (scale !== undefined) return (value) => value == null ? "" : decimalText(value, scale);
  const decoder = new TextDecoder();
  const asText = (bytes: Uint8Array): string | undefined =>
    [decoder.decode(bytes).replace(/\0+$/, "")].find((text) =>
      !/^\s|[\ufffd\p{Cc}]/u.test(text.replace(/[\t\r\n]/g, " "))
    );
  const first = Array.prototype.slice.call(cells, 0, 1000).flat();
  const isText = first.every((one) => !(one instanceof Uint8Array) || asText(one) !== undefined);
  const plain = (value: unknown): unknown =>
    value instanceof Uint8Array ? (isText ? asText(value) : undefined) ?? hexOf(value) : value;
  return (value) => cellText(Array.isArray(value) ? value.map(plain) : plain(value));
}

function hexOf(bytes: Uint8Array): string {
  return `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

function decimalText(value: unknown, scale: number): string {
  const whole = value instanceof Uint8Array
    ? BigInt.asIntN(8 * value.length, BigInt(value.length > 0 ? hexOf(value.subarray(-32)) : 0))
    : value;
  const [, sign, digits] = /^(-?)(.*)/.exec(String(whole))!;
  const padded = digits.padStart(scale + 1, "0");
  const point = padded.length - scale;
  return `${sign}${padded.slice(0, point)}.${padded.slice(point)}`.replace(/\.?0*$/, "");
}
