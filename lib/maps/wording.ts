// Skills for items, from a Naive Bayes classifier of the other items' wording.
import { Category, TrainingSet } from "../bayes/category.ts";
import { classify, type Verdict } from "../bayes/classifier.ts";
import { allRows, corpusFrom } from "../bayes/corpus.ts";
import { BISECTOR } from "../bayes/rule.ts";
import { DEFAULT_SETTINGS } from "../bayes/settings.ts";
import type { Change } from "../models/map-record.ts";
import { DocumentStore } from "../wasm/bayes.ts";
import type { SkillMap } from "./changes.ts";

const FOLDS = 5;
const FEWEST_EXAMPLES = 3;
/** Wording counts only if it foretells the skills of this share of the items that it has not seen. */
const LEAST_ACCURACY = 0.75;
/** In nats: a tag is doubted at odds of 20 to 1 for another skill. */
const DOUBTING_MARGIN = 3;
/** Items are few and short, and adding 1 to every count would drown their words. */
const SETTINGS = { ...DEFAULT_SETTINGS, alpha: 0.1 };

/** Places the items that have no skill, and moves those that read like another skill's. */
export function changesByWording(
  { needs, skills }: SkillMap,
  words: readonly string[][],
): Change[] {
  const worded = [...words.keys()].filter((item) => words[item].length > 0);
  const sizes = new Uint32Array(skills);
  const tagged = worded.filter((item) => needs[item].length === 1 && ++sizes[needs[item][0]])
    .filter((item) => sizes[needs[item][0]] >= FEWEST_EXAMPLES)
    .sort((a, b) => needs[a][0] - needs[b][0]);
  if (sizes.filter((size) => size >= FEWEST_EXAMPLES).length < 2) return [];

  const corpusOf = (items: readonly number[]) =>
    corpusFrom(
      items.map((at) => ({
        id: `${at}`,
        text: words[at].join(" "),
        labels: needs[at].map(String),
      })),
    );
  function verdicts(examples: readonly number[], items: readonly number[]): Verdict[] {
    if (items.length === 0) return [];
    const corpus = corpusOf(examples);
    const { documents, vocabulary } = corpus;
    const set = new TrainingSet(
      corpus,
      new DocumentStore(documents, vocabulary.length),
      allRows(corpus),
    );
    const categories = [...set.members.keys()].map((name) => ({
      name,
      likelihoods: new Category(name, set).likelihoods(SETTINGS),
      rule: BISECTOR,
    }));
    return classify({ exclusive: true, vocabulary, categories }, corpusOf(items), {
      bestOnly: true,
    });
  }
  const unseen = Array.from(
    { length: FOLDS },
    (_, fold) =>
      verdicts(
        tagged.filter((_, at) => at % FOLDS !== fold),
        tagged.filter((_, at) => at % FOLDS === fold),
      ),
  ).flat();
  const missed = unseen.filter(({ id, labels }) => needs[Number(id)][0] !== Number(labels[0]));
  if (missed.length > (1 - LEAST_ACCURACY) * unseen.length) return [];

  const untagged = verdicts(tagged, worded.filter((item) => needs[item].length === 0));
  return [...untagged, ...missed].flatMap(
    ({ id, labels, knownWords, placements: [{ margin }] }) => {
      const from = needs[Number(id)];
      if (knownWords === 0 || margin <= (from.length > 0 ? DOUBTING_MARGIN : 0)) return [];
      const kind = from.length > 0 ? "move" : "place";
      return { kind, basis: "wording", from, to: [Number(labels[0])], items: [Number(id)] };
    },
  );
}
