// A classifier's `likelihoods` list every feature, which for all classes would take classes × terms.
// So the lists are made only when a program reads them, and the library works from their source.

import type { Likelihoods, Scorable } from "../../wasm/bayes.ts";
import type { Settings } from "../settings.ts";
import { ClassCounts, type OwnCounts } from "./class-counts.ts";
import type { Totals } from "./totals.ts";

export interface Source {
  readonly totals: Totals;
  readonly own: OwnCounts;
  readonly settings: Settings;
}

const sources = new WeakMap<Likelihoods, Source>();

export function likelihoodsOnDemand(source: Source): Likelihoods {
  const { totals, own, settings } = source;
  const { model, alpha, beta } = settings;
  let listed: Likelihoods | undefined;
  const list = (): Likelihoods => listed ??= new ClassCounts(totals, own).listed(settings);
  const likelihoods = {
    ...{ model, alpha, beta, positives: own.texts, negatives: totals.texts - own.texts },
    get features(): Uint32Array {
      return list().features;
    },
    get counts(): Int32Array {
      return list().counts;
    },
  };
  sources.set(likelihoods, source);
  return likelihoods;
}

/** A copy, or likelihoods that were read as lists, have no source. */
export function sourceOf(likelihoods: Likelihoods): Source | undefined {
  return sources.get(likelihoods);
}

export function scorable(likelihoods: Likelihoods): Scorable {
  const source = sourceOf(likelihoods);
  return source
    ? new ClassCounts(source.totals, source.own).scorable(source.settings)
    : likelihoods;
}
