// The model file, as docs/reference/model-file.md describes it.
import CRC32 from "crc-32";
import { InputError } from "../../text/errors.ts";
import type { SkillModel } from "../model.ts";
import { fromSections, toSections } from "./sections.ts";
import { fromStored, toStored } from "./stored-model.ts";
import { fromVersion1 } from "./version-1.ts";
import { fromVersion2 } from "./version-2.ts";

const MAGIC = "SKILLSPC";
const VERSION = 3;
/** The magic, the version, the checksum and the header's length. */
const PREFIX_BYTES = 20;
const CHECKED_FROM = 16;

/** The same model always gives the same bytes. */
export function encodeModel(model: SkillModel): Uint8Array<ArrayBuffer> {
  const { header: text, sections: tables } = toSections(toStored(model));
  const header = new TextEncoder().encode(text);
  const sections = [header, ...tables];
  const bytes = new Uint8Array(
    sections.reduce((total, part) => total + part.byteLength, PREFIX_BYTES),
  );
  let offset = PREFIX_BYTES;
  for (const section of sections) {
    bytes.set(section, offset);
    offset += section.length;
  }
  const prefix = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(MAGIC));
  prefix.setUint32(8, VERSION, true);
  prefix.setUint32(16, header.length, true);
  prefix.setUint32(12, checksum(bytes), true);
  return bytes;
}

/** Reads what `encodeModel` wrote, in this release or an earlier one. `name` is for messages. */
export function decodeModel(bytes: Uint8Array, name = "The model file"): SkillModel {
  if (new TextDecoder().decode(bytes.subarray(0, MAGIC.length)) !== MAGIC) {
    const cause = bytes.length === 0 ? "it is empty" : `it does not start with "${MAGIC}"`;
    throw new InputError(`${name} is not a Skillspace model: ${cause}.`);
  }
  const damaged = (cause: string): InputError => new InputError(`${name} is damaged: ${cause}.`);
  if (bytes.length < PREFIX_BYTES) throw damaged("it is cut short");
  const prefix = new DataView(bytes.buffer, bytes.byteOffset);
  const version = prefix.getUint32(8, true);
  if (version > VERSION) {
    throw new InputError(
      `${name} has format version ${version}, which is newer than this Skillspace reads (${VERSION}). Upgrade to open it.`,
    );
  }
  if (version === 0 || prefix.getUint32(12, true) !== checksum(bytes)) {
    throw damaged("its checksum does not match, so it was cut short or changed");
  }
  try {
    const end = PREFIX_BYTES + prefix.getUint32(16, true);
    const text = new TextDecoder().decode(bytes.subarray(PREFIX_BYTES, end));
    const stored = (version === 1 ? fromVersion1 : fromSections)(text, bytes.subarray(end));
    return fromStored(version < 3 ? fromVersion2(stored) : stored);
  } catch (error) {
    throw damaged((error as Error).message);
  }
}

function checksum(bytes: Uint8Array): number {
  return CRC32.buf(bytes.subarray(CHECKED_FROM)) >>> 0;
}
