// The form's state, and its two conversions: from an earlier run, and to a request.
import { isLearning, type Method } from "../../lib/models/methods.ts";
import type { RequestOf, RunKind, RunRequest } from "../../lib/server/runs/request.ts";
import type { Upload } from "../../lib/server/store/uploads.ts";
import { takes } from "../../lib/settings/fitting.ts";
import type { Values } from "./Fields.tsx";
import { readingSettings } from "./corrections.ts";

export type SkillSource = "auto" | "number" | "data" | "upload";

export type Purpose = "test" | "practice";

export interface Draft {
  readonly kind: RunKind;
  readonly name: string;
  readonly source: "upload" | keyof typeof EXAMPLES | "synthetic";
  readonly upload?: Upload;
  readonly reading: Values;
  /** Of the table that `reading` was made for. */
  readonly headings?: readonly string[];
  /** Whether a file of another name has just been sent, to which `reading` is yet to be carried. */
  readonly replaced?: boolean;
  readonly synthetic: Values;
  /** Until the user chooses, these two follow the data. */
  readonly purpose?: Purpose;
  readonly skillSource?: SkillSource;
  readonly qUpload?: Upload;
  readonly skillNames?: RequestOf<"fit">["skillNames"];
  /** The request's other fields, of any kind of run. */
  readonly settings: Values;
}

const EXAMPLES = {
  example: { example: "fraction-subtraction" },
  learners: { example: "simulated-learners" },
} as const;

export const NEW_DRAFT: Draft = {
  kind: "fit",
  name: "",
  source: "upload",
  reading: {},
  synthetic: { synthetic: "10q3" },
  settings: { quick: true },
};

export function draftFrom(
  request: RunRequest,
  name: string,
  findUpload: (id: string) => Upload,
): Draft {
  const { kind, data, q, skillNames, ...settings } = {
    data: undefined,
    q: undefined,
    skillNames: undefined,
    ...request,
  };
  const purpose: Purpose | undefined = request.kind === "fit" ? purposeOf(request) : undefined;
  const draft = { ...NEW_DRAFT, kind, name, purpose, skillNames, settings };
  if (data === undefined) return draft;
  const source: Partial<Draft> = "upload" in data
    ? { upload: findUpload(data.upload), reading: { ...data.reading } }
    : "synthetic" in data
    ? { source: "synthetic", synthetic: data }
    : { source: data.example === EXAMPLES.learners.example ? "learners" : "example" };
  if (typeof q === "object") {
    return { ...draft, ...source, skillSource: "upload", qUpload: findUpload(q.upload) };
  }
  if (request.kind !== "fit") return { ...draft, ...source };
  const skillSource = q ?? (typeof request.skills === "number" ? "number" : "auto");
  return { ...draft, ...source, skillSource };
}

/** Undefined until a file has been sent. */
export function dataOf({ source, upload, reading, synthetic }: Draft): object | undefined {
  if (source === "upload") {
    return upload && { upload: upload.id, reading: readingSettings(reading) };
  }
  return source === "synthetic" ? synthetic : EXAMPLES[source];
}

function purposeOf(options: { method?: Method }): Purpose {
  return isLearning(options) ? "practice" : "test";
}

/** Undefined is the default estimator. */
export function methodFor({ settings }: Draft, purpose: Purpose): Method | undefined {
  const method = settings.method as Method | undefined;
  if (purposeOf({ method }) === purpose) return method;
  return purpose === "practice" ? "tracing" : undefined;
}

export function skillSettings(draft: Draft, source: SkillSource, method?: Method): object {
  if (source === "data") return { q: "data" };
  if (source === "upload") return { q: { upload: draft.qUpload?.id } };
  if (!takes({ method }, "skills")) return {};
  return { skills: source === "auto" ? source : skillCount(draft) };
}

export function skillCount({ settings }: Draft): number {
  return typeof settings.skills === "number" ? settings.skills : 3;
}
