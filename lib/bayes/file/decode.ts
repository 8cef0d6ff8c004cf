import * as v from "valibot";
import { InputError } from "../../text/errors.ts";
import type { Likelihoods, Scorable } from "../../wasm/bayes.ts";
import type { Classifier } from "../classifier.ts";
import { likelihoodsOnDemand } from "../counting/on-demand.ts";
import { ClassCounts, type OwnCounts } from "../counting/class-counts.ts";
import { Totals } from "../counting/totals.ts";
import { MODELS } from "../settings.ts";
import { Body, FORMAT, Header, type SavedCategory, VERSION } from "./schema.ts";

export function decodeClassifier(bytes: Uint8Array, name = "the classifier"): Classifier {
  const refuse = (cause: string): InputError => new InputError(`Cannot open "${name}": ${cause}.`);
  const text = new TextDecoder().decode(bytes);
  const file = parseOrUndefined(text);
  if (file === undefined && text.startsWith(`{"format":"${FORMAT}"`)) {
    throw refuse("it is cut short or damaged");
  }
  if (!v.is(Header, file)) throw refuse("it is not a classifier that Skillspace saved");
  if (file.version > VERSION) {
    throw refuse(
      `it has format version ${file.version}, and this release reads up to ${VERSION}. ` +
        "Use a newer Skillspace",
    );
  }
  const body = v.safeParse(Body, file, { abortEarly: true });
  if (!body.success) {
    const [issue] = body.issues;
    throw refuse(`it is damaged at ${v.getDotPath(issue) ?? "the top"} (${issue.message})`);
  }
  const { exclusive, vocabulary, totals: shared } = body.output;
  const totals = shared && new Totals(shared.texts, {
    documents: new Int32Array(shared.documents),
    occurrences: new Int32Array(shared.occurrences),
  });
  const terms = shared?.documents.length ?? 0;
  if (terms > vocabulary.length || terms !== (shared?.occurrences.length ?? 0)) {
    throw refuse("it is damaged at totals (they do not fit the vocabulary)");
  }
  const categories = body.output.categories.map((saved, at) => {
    const damaged = (cause: string): InputError =>
      refuse(`it is damaged at categories.${at} (${cause})`);
    return {
      name: saved.name,
      rule: saved.rule,
      likelihoods: likelihoodsOf(saved, totals, vocabulary.length, damaged),
    };
  });
  return { exclusive, categories, vocabulary };
}

function likelihoodsOf(
  saved: SavedCategory,
  totals: Totals | undefined,
  vocabularySize: number,
  damaged: (cause: string) => InputError,
): Likelihoods {
  const { model, alpha, beta, positives, negatives } = saved;
  function check(likelihoods: Scorable): Scorable {
    if (!isPossible(likelihoods)) throw damaged("a term is in more documents than there are");
    return likelihoods;
  }
  if (!("steps" in saved)) {
    if (saved.features.some((term) => term >= vocabularySize)) throw damaged(UNKNOWN_TERM);
    const [features, counts] = [new Uint32Array(saved.features), new Int32Array(saved.counts)];
    return check({ model, alpha, beta, positives, negatives, features, counts });
  }

  if (totals?.texts !== positives + negatives) throw damaged("it does not fit the totals");
  let last = -1;
  const own: OwnCounts = {
    texts: positives,
    terms: Uint32Array.from(saved.steps, (step) => last += step),
    documents: new Int32Array(saved.documents),
    occurrences: new Int32Array(saved.occurrences),
  };
  if (last >= totals.seen.length) throw damaged(UNKNOWN_TERM);
  const settings = { model, alpha, beta, features: saved.keep, selection: saved.selection };
  const tally = new ClassCounts(totals, own);
  for (const model of MODELS) check(tally.scorable({ ...settings, model, features: "all" }));
  return likelihoodsOnDemand({ totals, own, settings });
}

const UNKNOWN_TERM = "a feature is not in the vocabulary";

/** Any other counts would have the core take the log of a negative number. */
function isPossible({ model, positives, negatives, counts, others }: Scorable): boolean {
  const most = model === "bernoulli" ? [positives, negatives] : [Infinity, Infinity];
  return counts.every((count, at) => count >= 0 && count <= most[at % 2]) &&
    !others?.counts.some((count, group) => others.sizes[group] > 0 && count > most[1]);
}

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
