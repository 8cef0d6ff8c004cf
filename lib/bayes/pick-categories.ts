import { type Notice, notice } from "../notices/notice.ts";
import { checkWhole, InputError } from "../text/errors.ts";
import { counted, listed, quoted } from "../text/wording.ts";
import { allRows, type Corpus, labelCounts } from "./corpus.ts";

export interface CategoryChoice {
  /** The classes to learn. By default, all. */
  readonly categories?: readonly string[];
  /** Learn only this many of the commonest classes. */
  readonly top?: number;
}

export interface Picked {
  readonly names: readonly string[];
  /** Whether they are all the classes, and every text has exactly one. */
  readonly exclusive: boolean;
  readonly notices: readonly Notice[];
}

export function pickCategories(
  corpus: Corpus,
  trainingRows: Uint32Array,
  { categories, top }: CategoryChoice = {},
): Picked {
  checkWhole("The number of classes", top, 1);
  if (corpus.ids.length === 0) throw new InputError("The corpus has no texts.");
  if (trainingRows.length === 0) {
    throw new InputError("Every text is in the test split, so there are none to learn from.");
  }
  if (corpus.vocabulary.length === 0) throw new InputError("None of the texts has any words.");
  const examples = labelCounts(corpus, trainingRows);
  const known = [...examples.keys()];
  if (known.length === 0) throw new InputError("None of the training texts has a label.");

  const asked = categories?.length ? categories.map((name) => name.normalize()) : undefined;
  const names = [...new Set(asked ?? known)].slice(0, top);
  const unknown = asked?.find((name) => !examples.has(name));
  if (unknown !== undefined) {
    throw new InputError(
      `The class ${quoted(unknown)} has no examples among the training texts. ` +
        `Their classes are ${listed(known)}.`,
    );
  }

  const notices: Notice[] = [];
  const everything = names.length === known.length;
  const untrained = [...labelCounts(corpus, allRows(corpus)).keys()]
    .filter((name) => !examples.has(name));
  if (everything && untrained.length > 0) {
    const message = `Left out, with no examples among the training texts: ${listed(untrained)}.`;
    notices.push(notice("untrained-classes", "warning", message));
  }
  const unlabelled = corpus.labels.filter((labels) => labels.length === 0).length;
  if (unlabelled > 0) {
    const message =
      `${counted(unlabelled, "text")} had no label and counted as being in no class, ` +
      "so a new text may get no label too.";
    notices.push(notice("unlabelled-texts", "warning", message));
  }
  const exclusive = everything && corpus.labels.every((labels) => labels.length === 1);
  return { names, exclusive, notices };
}
