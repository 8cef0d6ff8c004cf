import { constants, deflateRawSync } from "node:zlib";
import { ZipPassThrough } from "fflate";

/** A file in a zip, packed by zlib, which is several times as quick as fflate's JavaScript. */
export class ZlibFile extends ZipPassThrough {
  override compression = 8;

  /** Flushed pieces join into one stream. */
  protected override process(piece: Uint8Array, isLast: boolean): void {
    const finishFlush = isLast ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
    this.ondata(null, deflateRawSync(piece, { level: 2, finishFlush }), isLast);
  }
}
