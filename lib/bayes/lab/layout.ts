// What a visitor may say of their file: each is a field in the lab, and a flag of `bayes`.
import { CORPUS_SETTINGS, TABLE_SETTINGS } from "../../settings/reading.ts";

const LAYOUT_SETTINGS = { ...CORPUS_SETTINGS, sheet: TABLE_SETTINGS.sheet };

export type Layout = { readonly [Key in keyof typeof LAYOUT_SETTINGS]?: string };

export const LAYOUT_FIELDS = Object.entries(LAYOUT_SETTINGS)
  .map(([key, { label }]) => ({ key: key as keyof Layout, label }));
