// Time, peak memory and file size of `bayes --out` and `classify` as the classes grow in number.
//
//   deno run -A bench/bayes-classes.ts [CLASSES…]
import { statSync, writeFileSync } from "node:fs";

import { columns } from "../lib/cli/output.ts";
import { manyClasses } from "../tests/bayes/many-classes.ts";
import { commandCost } from "./command-cost.ts";

const folder = Deno.makeTempDirSync();
const [texts, saved] = [`${folder}/texts.csv`, `${folder}/saved.json`];
const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

const measure = (...args: string[]): string[] =>
  commandCost(...args).map((cost) => cost.toFixed(1));

const rows = (Deno.args.length > 0 ? Deno.args : ["400", "1500"]).map((classes) => {
  const lines = manyClasses(Number(classes)).map(({ text, labels }) => `${text},${labels}\n`);
  writeFileSync(texts, `text,label\n${lines.join("")}`);
  const costs = [...measure("bayes", texts, "--out", saved), ...measure("classify", saved, texts)];
  return [classes, megabytes(statSync(texts).size), megabytes(statSync(saved).size), ...costs];
});
Deno.removeSync(folder, { recursive: true });
console.log(columns([
  ["Classes", "Texts MB", "File MB", "bayes CPU s", "Peak MB", "classify CPU s", "Peak MB"],
  ...rows,
]));
