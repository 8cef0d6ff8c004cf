import type { Kind } from "../question.ts";
import { CHOICE } from "./choice/kind.ts";
import type { QuestionKind } from "./kind.ts";
import { MULTIPLE } from "./multiple/kind.ts";
import { NUMBER } from "./number/kind.ts";
import { SHORT } from "./short/kind.ts";
import { TRUE_FALSE } from "./true-false/kind.ts";

export type { Kind };

/** A new kind is a folder here and an entry in this list. */
export const KINDS: Readonly<Record<Kind, QuestionKind>> = {
  "choice": CHOICE,
  "multiple": MULTIPLE,
  "true-false": TRUE_FALSE,
  "number": NUMBER,
  "short": SHORT,
};

export const KIND_IDS = Object.keys(KINDS) as Kind[];
