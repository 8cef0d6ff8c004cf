import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decodeClassifier } from "../../lib/bayes/file/decode.ts";
import { encodeClassifier } from "../../lib/bayes/file/encode.ts";
import { classify } from "../../lib/bayes/classifier.ts";
import { expectedCost, f1, precision, recall } from "../../lib/bayes/confusion.ts";
import { corpusFrom } from "../../lib/bayes/corpus.ts";
import { fitRule } from "../../lib/bayes/fit-rule.ts";
import { ruleFromText, ruleToText } from "../../lib/bayes/rule-text.ts";
import { Workbench } from "../../lib/bayes/lab/workbench.ts";
import { confusionOf, margin, pointAt } from "../../lib/bayes/rule.ts";
import { splitCorpus, stratifiedFolds } from "../../lib/bayes/splits.ts";
import { countTerms } from "../../lib/bayes/terms.ts";
import { trainClassifier } from "../../lib/bayes/train.ts";
import { Random } from "../../lib/statistics/random.ts";
import { bestIntercept, bestLine } from "./best-line.ts";

const WORDS = ["__proto__", "a", "b", "c", "constructor", "d", "e", "f", "toString"];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const labelled = (label, ...texts) => texts.map((text) => ({ text, labels: [label] }));
const PETS = [
  ...labelled("cat", "purr purr milk", "purr whiskers", "milk whiskers nap", "nap purr"),
  ...labelled("dog", "bark bone", "bark walk walk", "bone walk", "bark nap"),
  ...labelled("bird", "tweet seed", "seed wing", "wing tweet", "tweet tweet nap"),
];

/** The textbook formulas in plain doubles: the point of `text`, after learning from `train`. */
function plainPoint(train, text, { model, alpha, beta, features, selection }) {
  const countIn = (document, word) => document.words.filter((other) => other === word).length;
  const having = (documents, word) =>
    documents.filter((document) => countIn(document, word)).length;
  const sides = [true, false].map((side) => train.filter(({ inside }) => inside === side));
  const chiSquared = (word) =>
    sum(sides.flatMap((side) =>
      [true, false].map((present) => {
        const cell = (documents) =>
          present ? having(documents, word) : documents.length - having(documents, word);
        const expected = cell(train) * side.length / train.length;
        return expected && (cell(side) - expected) ** 2 / expected;
      })
    ));
  const worth = (word) =>
    selection === "chi2" ? Number(chiSquared(word).toFixed(9)) : having(train, word);
  const kept = WORDS.filter((word) => having(train, word)).sort((a, b) => worth(b) - worth(a))
    .slice(0, features);
  return sides.map((side) => {
    const uses = (word) => sum(side.map((document) => countIn(document, word)));
    const logs = kept.map((word) => {
      if (model === "multinomial") {
        return countIn(text, word) *
          Math.log((uses(word) + alpha) / (sum(kept.map(uses)) + alpha * kept.length));
      }
      const share = countIn(text, word)
        ? having(side, word) + alpha
        : side.length - having(side, word) + beta;
      return Math.log(share / (side.length + alpha + beta));
    });
    return Math.log(side.length / train.length) + sum(logs);
  });
}

Deno.test("the core agrees with the textbook formulas, for any smoothing and selection", async () => {
  const words = fc.array(fc.constantFrom(...WORDS), { maxLength: 30 });
  const smoothing = fc.integer({ min: -300, max: 300 }).map((power) => 1.3 ** power);
  const settings = fc.record({
    model: fc.constantFrom("bernoulli", "multinomial"),
    alpha: smoothing,
    beta: smoothing,
    features: fc.integer({ min: 1, max: 10 }),
    selection: fc.constantFrom("chi2", "frequency"),
  });
  const documents = fc.array(fc.record({ words, inside: fc.boolean() }));
  const asText = ({ words, inside }, split) => ({
    terms: Object.fromEntries(
      words.map((word) => [word, words.filter((other) => other === word).length]),
    ),
    labels: [inside ? "yes" : "no"],
    split,
  });
  await fc.assert(
    fc.asyncProperty(documents, words, settings, async (more, words, settings) => {
      const train = [{ words: ["a"], inside: true }, { words: [], inside: false }, ...more];
      const fresh = asText({ words }, "test");
      const corpus = corpusFrom([...train.map((document) => asText(document, "train")), fresh]);
      const { classifier } = await trainClassifier(corpus, { ...settings, categories: ["yes"] });
      const saved = decodeClassifier(encodeClassifier(classifier));
      const [{ x, y }] = classify(saved, corpusFrom([fresh]))[0].placements;
      plainPoint(train, { words }, settings).forEach((expected, side) =>
        assert.ok(Math.abs([x, y][side] - expected) < 1e-10 * (1 + Math.abs(expected)))
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("where each text has one label, every new text gets exactly one", async () => {
  const { classifier } = await trainClassifier(corpusFrom(PETS));
  const verdicts = classify(classifier, corpusFrom(["PURR!", "a walk", "seed", "", "never seen"]));
  assert.deepEqual(verdicts.slice(0, 3).map(({ labels }) => labels), [["cat"], ["dog"], ["bird"]]);
  for (const { labels, placements } of verdicts) assert.deepEqual(labels, [placements[0].category]);
});

Deno.test("a text with no known word is flagged, whether or not the classifier was saved", async () => {
  const corpus = corpusFrom([...PETS, { text: "hutch", labels: ["cat"], split: "test" }]);
  const fresh = corpusFrom(["purr purr nap hello", "hutch", "", "whiskers"]);
  for (const [features, expected] of [["all", [2, 0, 0, 1]], [1, [1, 0, 0, 0]]]) {
    const { classifier } = await trainClassifier(corpus, { features });
    for (const each of [classifier, decodeClassifier(encodeClassifier(classifier))]) {
      const verdicts = classify(each, fresh);
      assert.deepEqual(verdicts.map(({ knownWords }) => knownWords), expected);
      for (const { knownWords, warning } of verdicts) assert.equal(!warning, knownWords > 0);
    }
  }
});

Deno.test("where texts have several labels, a new one may get many or none", async () => {
  const both = { text: "purr bark", labels: ["cat", "dog"] };
  const { classifier } = await trainClassifier(corpusFrom([...PETS, both]));
  const verdicts = classify(classifier, corpusFrom(["purr bark purr bark", "unheard"]));
  assert.deepEqual(verdicts.map(({ labels }) => labels.toSorted()), [["cat", "dog"], []]);
});

Deno.test("a text's terms account for its distance from an empty text's margin", async () => {
  for (const model of ["bernoulli", "multinomial"]) {
    const rule = { kind: "line", slope: 0.8, intercept: -1 };
    const { classifier } = await trainClassifier(corpusFrom(PETS), {
      model,
      rule,
      categories: ["cat"],
    });
    const [full, empty] = classify(classifier, corpusFrom(["purr purr nap bone unseen", ""]), {
      explain: 9,
    })
      .map(({ placements }) => placements[0]);
    assert.deepEqual(full.terms.map(({ term }) => term).sort(), ["bone", "nap", "purr"]);
    assert.equal(full.terms[0].term, "purr");
    assert.ok(
      Math.abs(sum(full.terms.map(({ weight }) => weight)) - full.margin + empty.margin) < 1e-12,
    );
  }
});

Deno.test("terms are found in any script", () => {
  const terms = (text) => [...countTerms(text).keys()].join(" ");
  assert.equal(terms("Cafe\u0301, CAFÉ; co\u00adop ｍｐ３ £5 👍"), "café coop mp3 £ 5 👍");
  assert.equal(terms("Привет, мир! مرحبا हिन्दी भाषा"), "привет мир مرحبا हिन्दी भाषा");
  assert.equal(terms("东京wifi。大学"), "东 京 东京 wifi 大 学 大学");
  assert.equal(terms("コーヒー"), "コ ー コー ヒ ーヒ ヒー");
  assert.equal(terms("ดีมาก"), "ดี ม ดีม า มา ก าก");
  assert.equal(countTerms("constructor constructor __proto__").get("constructor"), 2);
});

Deno.test("what cannot be learned is refused in plain words", async () => {
  const refuses = (texts, options, message) =>
    assert.rejects(trainClassifier(corpusFrom(texts), options), { name: "InputError", message });
  await refuses(PETS, { categories: ["fish"] }, /"fish" has no examples.*"bird", "cat" and "dog"/);
  await refuses(PETS, { folds: 4 }, /4 folds are more than the training examples of "bird" \(3\)/);
  await refuses(
    [...PETS, ...labelled("fish", "bubble")],
    { folds: 2 },
    /of "fish", and there is only one. Add/,
  );
  await refuses(PETS, { alpha: 0 }, /α \(alpha\) must be above 0, not 0/);
  await refuses(PETS, { beta: -1 }, /β \(beta\) must be above 0/);
  await refuses(PETS, { features: 0 }, /`features` takes/);
  await refuses(PETS, { losses: { falsePositive: 0, falseNegative: 1 } }, /loss must be above 0/);
  await refuses(PETS, { rule: { kind: "line", slope: NaN, intercept: 0 } }, /finite/);
  await refuses(PETS.slice(0, 4), {}, /Every training text is "cat"/);
  await refuses(
    [...labelled("a", ""), ...labelled("b", "?")],
    {},
    /None of the texts has any words/,
  );
  await refuses([], {}, /no texts/);
});

Deno.test("a class too small to tune or test is kept, with a warning", async () => {
  const result = await trainClassifier(corpusFrom([...PETS, ...labelled("fish", "bubble")]), {
    tune: true,
  });
  assert.match(result.warnings.join("\n"), /Not tuned.*"fish".*\n.*macro F1.*"fish"/);
  assert.equal(result.classifier.categories.length, 4);
});

Deno.test("folds part the rows evenly, class by class, and follow the seed", async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.nat(1), { minLength: 30 }),
      fc.integer({ min: 2, max: 9 }),
      (flags, count) => {
        const rows = Uint32Array.from(flags.keys());
        const folds = stratifiedFolds(rows, flags, count, 1);
        assert.deepEqual(new Uint32Array(folds.flatMap((fold) => [...fold])).sort(), rows);
        for (
          const size of [(fold) => fold.length, (fold) => sum([...fold].map((row) => flags[row]))]
        ) {
          assert.ok(Math.max(...folds.map(size)) - Math.min(...folds.map(size)) <= 1);
        }
        assert.deepEqual(stratifiedFolds(rows, flags, count, 1), folds);
        assert.notDeepEqual(stratifiedFolds(rows, flags, count, 2), folds);
      },
    ),
    { seed: 1 },
  );
});

Deno.test("a corpus with no split gives up a fifth of each class", () => {
  const corpus = corpusFrom([
    ...labelled("a", ...Array(40).fill("x")),
    ...labelled("b", ...Array(10).fill("y")),
  ]);
  const { train, test } = splitCorpus(corpus, 3);
  assert.deepEqual([train.length, test.filter((row) => row < 40).length, test.length], [40, 8, 10]);
  assert.notDeepEqual(splitCorpus(corpus, 4).test, test);
});

Deno.test("the measures of a worked confusion matrix", () => {
  const confusion = { tp: 6, fp: 2, fn: 4, tn: 8 };
  assert.deepEqual([precision, recall, f1].map((measure) => measure(confusion)), [
    0.75,
    0.6,
    2 / 3,
  ]);
  assert.equal(expectedCost(confusion, { falsePositive: 1, falseNegative: 5 }), 1.1);
  assert.equal(f1({ tp: 0, fp: 0, fn: 0, tn: 3 }), 0);
});

function cloudWhere(isInside, count) {
  const random = new Random(5);
  const points = Array.from({ length: count }, () => {
    const x = random.uniform(-2000, -1000);
    const y = x + random.uniform(-200, 200);
    return { x, y, positive: isInside(x, y + random.uniform(-20, 20)) };
  });
  const positive = Uint8Array.from(points, (point) => point.positive);
  return {
    points,
    cloud: { points: new Float64Array(points.flatMap(({ x, y }) => [x, y])), positive },
  };
}

Deno.test("the fast line search comes close to the exact one", () => {
  const { points, cloud } = cloudWhere((x, y) => y < 0.8 * x - 350, 80);
  const reached = (kind) => f1(confusionOf(cloud, fitRule(cloud, kind, f1).rule));
  assert.ok(reached("line") >= bestLine(points, f1).merit - 0.02);
  assert.ok(reached("origin") >= bestIntercept(points, 1, f1).merit - 0.02);
  assert.ok(reached("line") > reached("origin") + 0.05);
});

Deno.test("the curve search finds a wall, which no line through the origin can match", () => {
  const { cloud } = cloudWhere((x, y) => y < x && x > -1500, 1000);
  const { rule } = fitRule(cloud, "curve", f1);
  assert.equal(rule.intercept.sign, -1);
  assert.ok(f1(confusionOf(cloud, rule)) > 0.93);
  assert.ok(f1(confusionOf(cloud, fitRule(cloud, "origin", f1).rule)) < 0.75);
});

Deno.test("a rule survives being written as text", async () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const signed = fc.oneof(
    fc.record({ sign: fc.constantFrom(-1, 1), log: number }),
    fc.constant({ sign: 0, log: 0 }),
  );
  const rule = fc.oneof(
    fc.record({ kind: fc.constant("origin"), logSlope: number }),
    fc.record({ kind: fc.constant("curve"), slope: signed, intercept: signed }),
    fc.record({ kind: fc.constant("line"), slope: number, intercept: number }),
  );
  await fc.assert(
    fc.property(
      rule,
      (rule) =>
        assert.equal(
          JSON.stringify(ruleFromText(rule.kind, ruleToText(rule))),
          JSON.stringify(rule),
        ),
    ),
    { seed: 1 },
  );
});

const VERSION_1 = await Deno.readTextFile(
  new URL("../fixtures/release/multinomial.classifier", import.meta.url),
);
const open = (text) => decodeClassifier(new TextEncoder().encode(text), "old.json");

Deno.test("a newer, foreign or damaged classifier is refused", () => {
  const refuses = (text, message) =>
    assert.throws(() => open(text), { name: "InputError", message });
  refuses(VERSION_1.replace('"version":1', '"version":3'), /"old.json".*version 3.*newer/);
  refuses("text,label\n", /not a classifier/);
  refuses(VERSION_1.slice(0, 200), /cut short/);
  refuses(VERSION_1.replace('"features":[0', '"features":[999'), /not in the vocabulary/);
  refuses(VERSION_1.replace('"counts":[', '"counts":[1,'), /counts are missing/);
  refuses(VERSION_1.replace('"alpha":0.5', '"alpha":0'), /categories.0.alpha/);
});

Deno.test("with no split, the lab and training save the classifier that they judged", async () => {
  const random = new Random(3);
  const corpus = corpusFrom(Array.from({ length: 300 }, (_, at) => {
    const word = () => `w${random.below(400) + (at % 4 === 0 ? random.below(120) : 0)}`;
    return { text: Array.from({ length: 40 }, word).join(" "), labels: [at % 4 ? "b" : "a"] };
  }));
  const result = await trainClassifier(corpus, {
    categories: ["a"],
    model: "bernoulli",
    tune: true,
  });
  const [{ settings, rule, cloud }] = result.categories;
  const lab = new Workbench({ corpus, notices: [] });
  const choices = { category: "a", settings, rule, folds: 5 };
  const judged = [
    [encodeClassifier(result.classifier), cloud],
    [lab.classifierFile(choices), lab.test(choices)],
    [lab.classifierFile(choices), lab.score(choices).training],
  ];
  for (const [file, { rows, points }] of judged) {
    const verdicts = classify(decodeClassifier(file), corpus);
    for (const [at, row] of rows.entries()) {
      const shown = margin(pointAt(points, at), rule);
      assert.ok(Math.abs(verdicts[row].placements[0].margin - shown) < 1e-9);
    }
  }
});
