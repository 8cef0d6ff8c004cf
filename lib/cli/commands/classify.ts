import { decodeClassifier } from "../../bayes/file/decode.ts";
import { classify, type Placement, type Verdict, verdictWarnings } from "../../bayes/classifier.ts";
import { CORPUS_SETTINGS, TABLE_SETTINGS } from "../../settings/reading.ts";
import { toggle, whole } from "../../settings/values.ts";
import type { CsvCell } from "../../tables/csv-writer.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { loadCorpus } from "../corpus.ts";
import { readBytes } from "../files.ts";
import { printCsv, printJson, warn } from "../output.ts";

const DEFAULT_TERMS = 5;

export const command = defineCommand({
  arguments: ["CLASSIFIER", "FILE"],
  flags: {
    explain: { value: toggle(), help: "List the terms that decided" },
    terms: {
      value: whole(1),
      help: `How many terms to list (default ${DEFAULT_TERMS})`,
    },
    all: { value: toggle(), help: "A row for every class, not only the largest margin's" },
    textColumn: CORPUS_SETTINGS.textColumn,
    ...TABLE_SETTINGS,
    json: JSON_FLAG,
  },
  async run([classifierPath, path], flags): Promise<void> {
    const explain = flags.terms ??
      (flags.explain ? DEFAULT_TERMS : 0);
    const classifier = decodeClassifier(await readBytes(classifierPath), classifierPath);
    const reading = await loadCorpus(path, flags, { unlabelled: true });
    const texts = classify(classifier, reading.corpus, {
      explain,
      bestOnly: !flags.all && !flags.json,
    });
    const notices = [...reading.notices, ...verdictWarnings(texts)];
    if (flags.json) return await printJson({ texts, notices });
    await printCsv(rows(texts, explain > 0));
    warn(notices);
  },
});

function* rows(
  verdicts: readonly Verdict[],
  explained: boolean,
): Generator<CsvCell[]> {
  yield [
    "id",
    "x",
    "y",
    "label",
    "category",
    "margin",
    ...explained ? ["terms"] : [],
    "known_words",
  ];
  for (const { id, labels, placements, knownWords } of verdicts) {
    for (const placement of placements) {
      const { x, y, category, margin } = placement;
      const terms = explained ? [describeTerms(placement)] : [];
      const decision = [labels.join("|"), category, rounded(margin)];
      yield [id, rounded(x), rounded(y), ...decision, ...terms, knownWords];
    }
  }
}

function describeTerms({ terms = [] }: Placement): string {
  return terms.map(({ term, weight }) => `${term}:${weight > 0 ? "+" : ""}${weight.toFixed(2)}`)
    .join(" ");
}

function rounded(value: number): number {
  return Number(value.toPrecision(10));
}
