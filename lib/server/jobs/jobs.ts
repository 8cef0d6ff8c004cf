import type { Report } from "./messages.ts";

/**
 * All work that is too slow or too hungry for the server's own process. A job is a function of its
 * input and a way to report progress; input and result must survive `structuredClone`. An input
 * that is sent with a `modelFile` reaches its job with the `model`.
 */
export const JOBS = {
  inspect: async () => (await import("./inspect.ts")).inspect,
  run: async () => (await import("./run.ts")).performRun,
  revise: async () => (await import("./results.ts")).revised,
  analyse: async () => (await import("./results.ts")).analysed,
  table: async () => (await import("./results.ts")).tableText,
  workbook: async () => (await import("./results.ts")).workbookBytes,
  share: async () => (await import("./results.ts")).sharedModel,
  report: async () => (await import("./report.ts")).reportText,
  sheets: async () => (await import("./sheets.ts")).feedbackSheets,
  student: async () => (await import("./details.ts")).studentDetails,
  item: async () => (await import("./details.ts")).itemDetails,
  date: async () => (await import("./details.ts")).dateRemarks,
  changeMap: async () => (await import("./map.ts")).changedMapText,
  find: async () => (await import("./details.ts")).findUnlisted,
  next: async () => (await import("./next.ts")).suggestItems,
  shorten: async () => (await import("./review.ts")).shortForm,
  likelihood: async () => (await import("./review.ts")).modelLikelihood,
  setting: async () => (await import("./inspect.ts")).readSetting,
  predict: async () => (await import("./apply.ts")).predictPairs,
  trace: async () => (await import("./apply.ts")).traceAnswers,
  score: async () => (await import("./apply.ts")).scoreStudents,
  questions: async () => (await import("../banks/files.ts")).previewFile,
  exportQuestions: async () => (await import("../banks/files.ts")).exportFile,
  prepareQuestions: async () => (await import("../banks/prepare.ts")).prepareQuestions,
  typeset: async () => (await import("../banks/prepare.ts")).typesetRecords,
  tags: async () => (await import("../../classroom/skill-tags.ts")).proposedSkills,
  refit: async () => (await import("../../classroom/refit.ts")).refitPacked,
} satisfies Record<string, () => Promise<(input: never, report: Report) => unknown>>;

export type JobName = keyof typeof JOBS;

type Job<Name extends JobName> = Awaited<ReturnType<typeof JOBS[Name]>>;

export type JobInput<Name extends JobName> = Parameters<Job<Name>>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Job<Name>>>;
