import { REVIEW_SETTINGS } from "./review.ts";
import type { Settings } from "./setting.ts";
import { toggle, whole } from "./values.ts";

export const SHORT_FORM_SETTINGS = {
  items: { value: whole(1), help: "How many items to keep" },
  eachSkill: {
    value: toggle("Each skill"),
    label: "Keep precision for",
    help: "Keep precision in each skill, in place of the overall score",
  },
  cut: { ...REVIEW_SETTINGS.cut, help: "Keep precision at this share of the marks, such as 60%" },
} satisfies Settings;
