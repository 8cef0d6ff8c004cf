// The weekly refit. Give it all the answers so far, a JSON row on each line:
//
//   node refit.js answers.jsonl...
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import process from "node:process";
import {
  attemptsFrom,
  decodeModel,
  encodeModel,
  fit,
  startingModel,
  withoutStudents,
} from "skillspace";
import { QUESTIONS } from "./questions.js";

const MODEL = "model.skillspace";

const lines = process.argv.slice(2).flatMap((path) => readFileSync(path, "utf8").split("\n"));
const answers = attemptsFrom([...new Set(lines)].filter(Boolean).map((line) => JSON.parse(line)));
const anchor = existsSync(MODEL) ? decodeModel(readFileSync(MODEL)) : startingModel(QUESTIONS);
const model = await fit(answers, { method: "tracing", anchor });

// Every browser gets this file, so it must hold no student.
writeFileSync(`${MODEL}.new`, encodeModel(withoutStudents(model)));
renameSync(`${MODEL}.new`, MODEL);
for (const warning of model.training.warnings) console.warn(warning);
console.log(`Saved ${MODEL}, fitted on ${answers.correct.length} answers.`);
