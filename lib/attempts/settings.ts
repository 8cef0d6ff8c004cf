import type { READING_SETTINGS } from "../settings/reading.ts";
import type { ValuesOf } from "../settings/setting.ts";
import type { FileOptions } from "../tables/table.ts";
import type { Attempts } from "./types.ts";

export type { ColumnChoice } from "../settings/reading.ts";

/** What a file cannot settle by itself. Plain JSON, so it can be stored. */
export interface ReadSettings extends ValuesOf<typeof READING_SETTINGS> {
  /** Read for a model of learning: `attempt` is then `all` by default, and times must be clear. */
  readonly overTime?: boolean;
}

export interface ReadOptions extends ReadSettings, FileOptions {
  /** A model's answers. They give a week's file the ids of the model's term, and show what was set. */
  readonly earlier?: Attempts;
  /** Lets one long table turn to `overTime` if it is plainly practice, and say so in its reading. */
  readonly overTimeIfPractice?: boolean;
}
