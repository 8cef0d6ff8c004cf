import { isObject } from "../../tables/formats/json-records.ts";
import { jsonValues } from "../../tables/formats/json-values.ts";
import type { TextFile } from "../../tables/text.ts";
import { InputError } from "../../text/errors.ts";
import { say, sentences, setting } from "../../text/message.ts";
import { listed } from "../../text/wording.ts";
import type { CorpusBuilder, Text } from "../corpus.ts";
import { type CorpusOptions, type Field, findField, readSplit, splitLabels } from "./fields.ts";

/** Reads JSON Lines, or an array, of records or bare strings. */
export async function addJson(
  builder: CorpusBuilder,
  file: TextFile,
  options: CorpusOptions,
): Promise<void> {
  let count = 0;
  for await (const batch of jsonValues(file)) {
    for (const record of batch.flat()) {
      const place = `${file.name}, record ${++count}`;
      builder.add(textOf(record, place, options), place);
    }
  }
}

function textOf(record: unknown, place: string, options: CorpusOptions): Text {
  if (typeof record === "string") return { text: record };
  if (!isObject(record)) throw new InputError(`${place}: a text must be an object or a string.`);
  const keys = Object.keys(record);
  const keyOf = (field: Field): string | undefined => keys[findField(keys, field, options)];
  const scalar = (key: string | undefined, value = key && record[key]): string => {
    if (typeof value !== "object" || value === null) return String(value ?? "").trim();
    throw new InputError(
      `${place}: "${key}" must hold text, not ${Array.isArray(value) ? "a list" : "an object"}.`,
    );
  };

  const termsKey = keyOf("terms");
  const terms = termsKey && record[termsKey];
  const textKey = keyOf("text");
  if (textKey === undefined && !isObject(terms)) {
    throw new InputError(sentences(
      `${place}: there is no "${
        options.textColumn ?? "text"
      }", nor an object of "terms" and their counts.`,
      say`The keys are ${listed(keys) || "none"}; name the texts' key with ${
        setting("textColumn")
      }.`,
    ));
  }
  const content = {
    id: scalar(keyOf("id")) || undefined,
    text: scalar(textKey),
    terms: isObject(terms) ? terms as Text["terms"] : undefined,
  };
  if (options.unlabelled) return content;

  const labelKey = keyOf("label");
  const given = labelKey && record[labelKey];
  const labels = Array.isArray(given)
    ? given.map((label) => scalar(labelKey, label)).filter((label) => label !== "")
    : splitLabels(scalar(labelKey), labelKey ?? "", options);
  return { ...content, labels, split: readSplit(scalar(keyOf("split")), place) };
}
