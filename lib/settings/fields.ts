import { type Text, worded } from "../text/message.ts";
import { FIT_INPUTS, FIT_SETTINGS, SWEEP_SETTINGS } from "./fitting.ts";
import { CORPUS_SETTINGS, READING_SETTINGS } from "./reading.ts";
import { REVIEW_SETTINGS } from "./review.ts";
import type { Settings } from "./setting.ts";
import { SHORT_FORM_SETTINGS } from "./short-form.ts";

/** Every setting that a message may name. */
export const SETTINGS: Settings = {
  ...SHORT_FORM_SETTINGS,
  ...READING_SETTINGS,
  ...CORPUS_SETTINGS,
  ...SWEEP_SETTINGS,
  ...FIT_SETTINGS,
  ...FIT_INPUTS,
  ...REVIEW_SETTINGS,
};

/** The text with each setting named as a page's field. */
export function inFields(text: Text): string {
  return worded(text, ({ setting, value }) => {
    const entry = SETTINGS[setting];
    const [, choice = value] = entry?.value.choices?.find(([own]) => own === value) ?? [];
    return `the setting “${entry?.label ?? setting}${choice === undefined ? "" : `: ${choice}`}”`;
  });
}
