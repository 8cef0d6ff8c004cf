import { constants, deflateRawSync } from "node:zlib";
import CRC32 from "crc-32";
import type { ZipInputFile } from "fflate";

const DEFLATED = 8;

/** A file in a zip, packed by zlib, which is several times as quick as fflate's JavaScript. */
export class ZlibFile implements ZipInputFile {
  readonly compression = DEFLATED;
  size = 0;
  crc = 0;
  ondata?: ZipInputFile["ondata"];

  constructor(readonly filename: string) {}

  /** Flushed pieces join into one stream. */
  push(piece: Uint8Array, isLast = false): void {
    this.size += piece.length;
    this.crc = CRC32.buf(piece, this.crc);
    const finishFlush = isLast ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
    this.ondata!(null, deflateRawSync(piece, { level: 2, finishFlush }), isLast);
  }
}
