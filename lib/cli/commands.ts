import type { Command } from "./command.ts";

interface Listing {
  readonly summary: string;
  /** Commands load on demand, so that each starts with only what it needs. */
  load(): Promise<{ command: Command }>;
}

export const COMMANDS: Readonly<Record<string, Listing>> = {
  train: {
    summary: "Fit a skill model to a file of answers",
    load: () => import("./commands/train.ts"),
  },
  predict: {
    summary: "Give each student and item pair its chance of success",
    load: () => import("./commands/predict.ts"),
  },
  evaluate: {
    summary: "Measure how well a model predicts a file of answers",
    load: () => import("./commands/evaluate.ts"),
  },
  trace: {
    summary: "Give each answer of a log its chance, from that student's earlier ones",
    load: () => import("./commands/trace.ts"),
  },
  compare: {
    summary: "Say which of some fits of one file predicts best",
    load: () => import("./commands/compare.ts"),
  },
  export: {
    summary: "Write one of a model's tables as CSV, or all as a workbook",
    load: () => import("./commands/export.ts"),
  },
  score: {
    summary: "Score new students against a model's items",
    load: () => import("./commands/score.ts"),
  },
  next: {
    summary: "Suggest the best items to ask a student next",
    load: () => import("./commands/next.ts"),
  },
  nearest: {
    summary: "Find the most similar students or items",
    load: () => import("./commands/nearest.ts"),
  },
  diagnose: {
    summary: "Say what is wrong with items, students and skills",
    load: () => import("./commands/diagnose.ts"),
  },
  report: {
    summary: "Write a model's report as one HTML page",
    load: () => import("./commands/report.ts"),
  },
  shorten: {
    summary: "Pick the items that keep most of a test's precision",
    load: () => import("./commands/shorten.ts"),
  },
  rename: {
    summary: "Give a model's skills new names",
    load: () => import("./commands/rename.ts"),
  },
  share: {
    summary: "Save a copy of a model with no students and no answers",
    load: () => import("./commands/share.ts"),
  },
  inspect: {
    summary: "Show how a file of answers is read",
    load: () => import("./commands/inspect.ts"),
  },
  simulate: {
    summary: "Write synthetic answers and the truth behind them",
    load: () => import("./commands/simulate.ts"),
  },
  bayes: {
    summary: "Train, tune and test a Naive Bayes text classifier",
    load: () => import("./commands/bayes.ts"),
  },
  classify: {
    summary: "Label new texts with a classifier",
    load: () => import("./commands/classify.ts"),
  },
  serve: { summary: "Serve the web app", load: () => import("./commands/serve.ts") },
  backup: {
    summary: "Save all of a server's data in one file",
    load: () => import("./commands/backup.ts"),
  },
  restore: {
    summary: "Put a backup in place of a server's data",
    load: () => import("./commands/restore.ts"),
  },
  dimensions: {
    summary: "Find how many skills lie behind a file of answers",
    load: () => import("./commands/dimensions.ts"),
  },
  reproduce: {
    summary: "Remake the skills-embeddings paper's tables and figures",
    load: () => import("./commands/reproduce.ts"),
  },
};
