import type { Command } from "./command.ts";

/** What each command does. Its module in commands/ has the same name. */
export const COMMANDS: Readonly<Record<string, string>> = {
  train: "Fit a skill model to a file of answers",
  predict: "Give each student and item pair its chance of success",
  evaluate: "Measure how well a model predicts a file of answers",
  trace: "Give each answer of a log its chance, from that student's earlier ones",
  compare: "Say which of some fits of one file predicts best",
  export: "Write one of a model's tables as CSV, or all as a workbook",
  score: "Score new students against a model's items",
  next: "Suggest the best items to ask a student next",
  nearest: "Find the most similar students or items",
  diagnose: "Say what is wrong with items, students and skills",
  report: "Write a model's report as one HTML page",
  shorten: "Pick the items that keep most of a test's precision",
  rename: "Give a model's skills new names",
  share: "Save a copy of a model with no students and no answers",
  inspect: "Show how a file of answers is read",
  simulate: "Write synthetic answers and the truth behind them",
  bayes: "Train, tune and test a Naive Bayes text classifier",
  classify: "Label new texts with a classifier",
  serve: "Serve the web app",
  backup: "Save all of a server's data in one file",
  restore: "Put a backup in place of a server's data",
  dimensions: "Find how many skills lie behind a file of answers",
  reproduce: "Remake the skills-embeddings paper's tables and figures",
};

/** The address is computed: Deno follows every literal import at each start, even a dynamic one. */
export async function loadCommand(name: string): Promise<Command> {
  const extension = import.meta.url.slice(import.meta.url.lastIndexOf("."));
  return (await import(new URL(`./commands/${name}${extension}`, import.meta.url).href)).command;
}
