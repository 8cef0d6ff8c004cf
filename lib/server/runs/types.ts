import type { HeldOutFit, Method } from "../../models/model.ts";
import type { StoredNotices } from "../../notices/stored.ts";
import type { Progress } from "../jobs/messages.ts";
import type { RunRequest } from "./request.ts";

export type RunStatus = "queued" | "running" | "done" | "failed" | "cancelled" | "interrupted";

/**
 * A fit keeps its model file, and an experiment its result as JSON. The analysis only saves time:
 * raise its number whenever `Analysis` changes shape, and old runs' are made again.
 */
export type RunFile = "model" | "result" | typeof ANALYSIS_FILE;

export const ANALYSIS_FILE = "analysis-5";

/** How many runs the Compare page takes. */
export const MOST_COMPARED = 6;

/** A run as the API gives it. */
export interface Run {
  readonly id: string;
  readonly name: string;
  readonly status: RunStatus;
  readonly request: RunRequest;
  readonly createdAt: string;
  /** From its start to its end, without the wait in the queue. */
  readonly seconds: number | null;
  readonly error: string | null;
  /** Null until the run is done. */
  readonly summary: RunSummary | null;
}

export interface LiveRun extends Run {
  /** Null unless the run is running. */
  readonly progress: Progress | null;
  readonly curve: readonly CurvePoint[];
}

export interface CurvePoint {
  readonly stage: string;
  readonly epoch: number;
  readonly loss: number;
}

export interface RunSummary extends StoredNotices {
  /** The outcome in a few words. */
  readonly headline: string;
  /** Only a fit has one. */
  readonly model?: ModelSummary;
}

export interface ModelSummary {
  readonly method: Method;
  readonly students: number;
  readonly items: number;
  readonly responses: number;
  readonly skills: number;
  readonly epochs: number;
  readonly converged: boolean;
  readonly expertQ: boolean;
  readonly heldOut: HeldOutFit | null;
}

/** What a run's job hands back. */
export interface RunOutput {
  readonly summary: RunSummary;
  readonly files: { readonly [Name in RunFile]?: Uint8Array };
}

export function isUnfinished({ status }: Pick<Run, "status">): boolean {
  return status === "queued" || status === "running";
}

export function cutOf({ request }: Pick<Run, "request">): number | undefined {
  return request.kind === "fit" ? request.cut : undefined;
}

export function parseFile<T>(json: Uint8Array): T {
  return JSON.parse(new TextDecoder().decode(json));
}
