import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { InputError } from "../text/errors.ts";
import { say, setting, type Text } from "../text/message.ts";
import { quoted } from "../text/wording.ts";
import { type Chunks, joinBytes } from "./bytes.ts";
import type { Limits } from "./limits.ts";
import { refuseOtherFormats } from "./other-formats.ts";
import { peek } from "./streams.ts";
import type { FileFacts } from "./table.ts";

/** A file that has been unpacked and is being decoded. */
export interface TextFile {
  readonly name: string;
  readonly limits: Limits;
  /** The start of the text: enough to tell its kind and layout by. */
  readonly head: string;
  /** Whether the head is all there is. */
  readonly complete: boolean;
  /** All of it, in pieces, with every line end as a line feed. */
  readonly pieces: AsyncIterable<string>;
  /** The encoding may yet change, when the first accent comes late. */
  readonly facts: Pick<FileFacts, "packing"> & { encoding: string };
}

export const HEAD_LINES = 64;
const HEAD_LENGTH = 1 << 20;

/** Decodes the encoding with this label, or else UTF-16, UTF-8 or Windows-1252. */
export async function openText(
  bytes: Chunks,
  name: string,
  limits: Limits,
  known: Pick<FileFacts, "packing" | "encoding">,
): Promise<TextFile> {
  const { head: [start = new Uint8Array()], all } = await peek(bytes);
  refuseOtherFormats(start, name);
  const label = known.encoding ?? utf16Variant(start);
  if (label === undefined && start.includes(0)) {
    throw new InputError(`${name} is not text, JSON or an .xlsx workbook.`);
  }
  const facts = { ...known, encoding: label ?? "UTF-8" };
  const decoded = label === undefined ? decodeUsual(all, facts) : decodeAs(label, all, name);
  let [lines, length] = [0, 0];
  const { head, complete, all: pieces } = await peek(withLineFeeds(decoded), (piece) => {
    if (lines <= HEAD_LINES) lines += piece.split("\n").length - 1;
    return (length += piece.length) > (lines > HEAD_LINES ? HEAD_LENGTH : limits.lineBytes);
  });
  return { name, limits, facts, head: head.join(""), complete, pieces };
}

function utf16Variant(start: Uint8Array): string | undefined {
  const marked = getBOMEncoding(start);
  if (marked?.startsWith("utf-16")) return marked.toUpperCase();
  // Without a mark, digits and separators still leave a zero in every other byte.
  const bytes = start.subarray(0, 1024);
  const [even, odd] = [0, 1].map((side) =>
    2 * bytes.filter((byte, at) => byte === 0 && at % 2 === side).length / bytes.length
  );
  if (odd > 0.4 && even < 0.05) return "UTF-16LE";
  if (even > 0.4 && odd < 0.05) return "UTF-16BE";
}

async function* decodeAs(label: string, chunks: Chunks, name: string): AsyncGenerator<string> {
  const decoder = orRefuse(
    () => new TextDecoder(label, { fatal: true }),
    `There is no encoding called ${quoted(label)}.`,
  );
  const refusal = say`${name} is not valid ${label} text. Name its encoding with ${
    setting("encoding")
  }.`;
  for await (const chunk of chunks) {
    yield orRefuse(() => decoder.decode(chunk, { stream: true }), refusal);
  }
  yield orRefuse(() => decoder.decode(), refusal);
}

function orRefuse<T>(attempt: () => T, message: Text): T {
  try {
    return attempt();
  } catch (cause) {
    throw new InputError(message, { cause });
  }
}

/**
 * UTF-8, but Windows-1252 for the lines that are not. A detector such as chardet judges by the start
 * of a file, and a log's first accent can come after a million rows, or in a second export joined on.
 */
async function* decodeUsual(chunks: Chunks, facts: { encoding: string }): AsyncGenerator<string> {
  const [utf8, windows] = [new TextDecoder(), new TextDecoder("windows-1252")];
  let rest: Uint8Array = new Uint8Array();
  const decode = (bytes: Uint8Array): string => {
    const text = utf8.decode(bytes);
    if (!text.includes("\ufffd")) return text;
    const others = windows.decode(bytes).split(/(?<=[\r\n])/);
    return text.split(/(?<=[\r\n])/).map((line, at) => {
      if (!line.includes("\ufffd") || others[at].includes("ï¿½")) return line;
      facts.encoding = "Windows-1252";
      return others[at].replace(/^ï»¿/, "");
    }).join("");
  };
  for await (const chunk of chunks) {
    const bytes = rest.length === 0 ? chunk : joinBytes([rest, chunk]);
    // A cut after an ASCII byte splits no character.
    const cut = bytes.findLastIndex((byte) => byte < 0x80) + 1;
    rest = bytes.subarray(cut);
    yield decode(bytes.subarray(0, cut));
  }
  yield decode(rest);
}

async function* withLineFeeds(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const piece of pieces) {
    const text = afterReturn ? piece.replace(/^\n/, "") : piece;
    yield text.includes("\r") ? text.replaceAll("\r\n", "\n").replaceAll("\r", "\n") : text;
    afterReturn = piece.endsWith("\r");
  }
}
