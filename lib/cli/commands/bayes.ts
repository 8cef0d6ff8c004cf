import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { encodeClassifier } from "../../bayes/file/encode.ts";
import { expectedCost, f1, precision, recall, ZERO_ONE_LOSSES } from "../../bayes/confusion.ts";
import { REUTERS_FILE, REUTERS_NAME, REUTERS_TOP } from "../../bayes/reuters.ts";
import { describeRule } from "../../bayes/rule-text.ts";
import { describeSettings } from "../../bayes/settings.ts";
import { type ClassifierResult, type Costs, trainClassifier } from "../../bayes/train.ts";
import { matching, text } from "../../settings/values.ts";
import { counted, printable } from "../../text/wording.ts";
import { checkOutput, FORCE_FLAG, matchedBy, pageBy } from "../replacing.ts";
import { TRAINING_FLAGS, trainingOptions } from "./bayes-options.ts";
import { defineCommand, JSON_FLAG, UsageError } from "../command.ts";
import { CORPUS_FLAGS, loadCorpus } from "../corpus.ts";
import { writeAtomically } from "../files.ts";
import { columns, print, printJson, warn } from "../output.ts";
import { withProgress } from "../progress.ts";

const CLASSIFIER_FILE = matchedBy("a classifier", /^\{\s*"format":\s*"skillspace-classifier"/);

export const command = defineCommand({
  arguments: ["[CORPUS]"],
  flags: {
    ...TRAINING_FLAGS,
    out: { value: text("CLASSIFIER"), help: "Save the classifier" },
    plot: {
      value: matching("FILE", /\.(svg|html?)$/i, "a name that ends in .svg or .html"),
      help: "Draw the test texts and the rule: .svg or .html",
    },
    force: FORCE_FLAG,
    ...CORPUS_FLAGS,
    json: JSON_FLAG,
  },
  async run([path], flags): Promise<void> {
    const options = trainingOptions(flags);
    if (flags.out !== undefined) await checkOutput(flags.out, CLASSIFIER_FILE, flags, [path]);
    if (flags.plot !== undefined) await checkOutput(flags.plot, pageBy("bayes"), flags, [path]);
    const name = path ?? REUTERS_NAME;
    const top = options.top ?? (path === undefined ? REUTERS_TOP : undefined);
    const reading = await loadCorpus(path ?? bundledCorpus(), flags);
    const result = await withProgress(({ signal, onProgress }) =>
      trainClassifier(reading.corpus, {
        ...options,
        top,
        signal,
        onProgress: ({ category, fraction }) =>
          onProgress({ fraction, stage: printable(category) }),
      })
    );
    if (flags.out !== undefined) {
      await writeAtomically(flags.out, encodeClassifier(result.classifier));
    }
    if (flags.plot !== undefined) {
      const { bayesPage, bayesSvg } = await import("../../charts/bayes-page.tsx");
      const drawing = /\.svg$/i.test(flags.plot) ? bayesSvg(result) : bayesPage(name, result);
      await writeAtomically(flags.plot, drawing);
    }

    const notices = [...reading.notices, ...result.notices];
    if (flags.json) {
      return await printJson({
        ...summary(result, options.losses),
        notices,
      });
    }
    await print(`${report(name, result, options.losses)}\n`);
    warn(notices);
    if (flags.out !== undefined) console.error(`Saved the classifier as ${flags.out}.`);
  },
});

function bundledCorpus(): string {
  const path = fileURLToPath(new URL(`../../../data/${REUTERS_FILE}`, import.meta.url));
  if (existsSync(path)) return path;
  throw new UsageError(
    `CORPUS is missing. Name a CSV or JSON Lines file, or a folder with a folder for each class: ` +
      `${REUTERS_NAME} is for research only, and comes with the repository but not this package.`,
  );
}

function summary(result: ClassifierResult, losses: Costs = ZERO_ONE_LOSSES): object {
  const { microF1, macroF1, texts, classifier } = result;
  const categories = result.categories.map(({ name, settings, rule, validation, test }) => ({
    name,
    ...test,
    precision: precision(test),
    recall: recall(test),
    f1: f1(test),
    expectedCost: expectedCost(test, losses),
    settings,
    rule,
    validation: validation && { ...validation, f1: f1(validation) },
  }));
  return { microF1, macroF1, categories, texts, exclusive: classifier.exclusive };
}

function report(corpus: string, result: ClassifierResult, losses?: Costs): string {
  const { microF1, macroF1, texts, categories } = result;
  const validated = categories.some(({ validation }) => validation);
  const measures = categories.map(({ name, test, validation }) => [
    printable(name),
    ...[test.tp, test.fp, test.fn, test.tn].map(String),
    ...[precision(test), recall(test), f1(test)].map((share) => share.toFixed(3)),
    ...losses ? [expectedCost(test, losses).toPrecision(3)] : [],
    ...validated ? [validation ? f1(validation).toFixed(3) : ""] : [],
  ]);
  const headings = [
    ...["Class", "TP", "FP", "FN", "TN", "Precision", "Recall", "F1"],
    ...losses ? ["Expected cost"] : [],
    ...validated ? ["Validation F1"] : [],
  ];
  const choices = categories
    .map((
      { name, settings, rule },
    ) => [printable(name), describeSettings(settings), describeRule(rule)]);
  const [, ...shared] = choices[0];
  const alike = choices.every(([, settings, rule]) => settings === shared[0] && rule === shared[1]);
  return [
    `${corpus}: trained on ${counted(texts.train, "text")}, tested on ${
      texts.test.toLocaleString("en")
    }` +
    (texts.drawn ? " held out at random." : "."),
    alike ? `Settings: ${shared.join("; ")}` : columns([["Class", "Settings", "Rule"], ...choices]),
    columns([headings, ...measures]),
    `Micro F1 ${microF1.toFixed(3)}, macro F1 ${macroF1.toFixed(3)}`,
  ].join("\n\n");
}
