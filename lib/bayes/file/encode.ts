import { sum } from "../../statistics/moments.ts";
import type { Classifier, TrainedCategory } from "../classifier.ts";
import { type Source, sourceOf } from "../counting/on-demand.ts";
import { ClassCounts } from "../counting/class-counts.ts";
import type { Totals } from "../counting/totals.ts";
import { FORMAT, type ShortForm, VERSION } from "./schema.ts";

/** Only the terms that it needs are written. */
export function encodeClassifier({ exclusive, vocabulary, categories }: Classifier): Uint8Array {
  const totals = totalsWorthSharing(categories);
  // Shared terms keep their order, which settles ties between them.
  const numbers = new Map(Array.from(totals?.seen ?? [], (term, number) => [term, number]));
  const numberOf = (term: number): number =>
    numbers.get(term) ?? numbers.set(term, numbers.size).size - 1;
  const saved = categories.map(({ name, rule, likelihoods }) => {
    const { model, alpha, beta, positives, negatives } = likelihoods;
    const common = { name, rule, model, alpha, beta, positives, negatives };
    const source = sourceOf(likelihoods);
    if (source && source.totals === totals) return { ...common, ...inShort(source, numberOf) };
    const { features, counts } = likelihoods;
    return { ...common, features: Array.from(features, numberOf), counts: Array.from(counts) };
  });
  const file = {
    format: FORMAT,
    version: VERSION,
    exclusive,
    categories: saved,
    totals: totals && {
      texts: totals.texts,
      documents: Array.from(totals.seen, (term) => totals.counts.documents[term]),
      occurrences: Array.from(totals.seen, (term) => totals.counts.occurrences[term]),
    },
    vocabulary: Array.from(numbers.keys(), (term) => vocabulary[term]),
  };
  return new TextEncoder().encode(`${JSON.stringify(file)}\n`);
}

/** With few classes or few features, their lists are the shorter, and reveal fewer words. */
function totalsWorthSharing(categories: readonly TrainedCategory[]): Totals | undefined {
  const sources = categories.flatMap(({ likelihoods }) => sourceOf(likelihoods) ?? []);
  if (sources.length === 0) return undefined;
  const [{ totals }] = sources;
  const spared = sources.filter((source) => source.totals === totals).map(({ own, settings }) =>
    new ClassCounts(totals, own).featureCount(settings) - own.terms.length
  );
  return sum(spared) > totals.seen.length ? totals : undefined;
}

function inShort(
  { totals, own, settings }: Source,
  numberOf: (term: number) => number,
): ShortForm {
  const terms = Array.from(own.terms, numberOf);
  return {
    keep: settings.features === "all" ? "all" : Math.min(settings.features, totals.seen.length),
    selection: settings.selection,
    steps: terms.map((term, at) => term - (terms[at - 1] ?? -1)),
    documents: Array.from(own.documents),
    occurrences: Array.from(own.occurrences),
  };
}
