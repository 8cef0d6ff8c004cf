import { lockFolder } from "./store/lock.ts";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { Classroom } from "./classroom/classroom.ts";
import type { ProcessLimits } from "./jobs/process.ts";
import { JobQueue } from "./jobs/queue.ts";
import { Runs } from "./runs/runs.ts";
import { randomSecret } from "./secrets.ts";
import type { Settings } from "./settings.ts";
import { openDatabase } from "./store/database.ts";
import { RESTORE_UNDONE, undoCutOffRestore } from "./store/restore.ts";
import { unlessFull } from "./store/room.ts";
import { RunStore } from "./store/runs.ts";
import { Uploads } from "./store/uploads.ts";

const MOST_WAITING = 32;
/** Enough for the largest file of questions. */
const QUESTIONS_HEAP_MEGABYTES = 256;
const HOUR_MS = 60 * 60 * 1000;

/** What lives as long as the server. Routes find it in `ctx.state.services`. */
export interface Services {
  readonly settings: Settings;
  readonly ownerToken: string;
  readonly database: DatabaseSync;
  readonly uploads: Uploads;
  readonly runs: Runs;
  readonly classroom: Classroom;
  /**
   * Separate queues, so that a long run holds up neither the jobs that a request waits for nor
   * those that the server starts by itself.
   */
  readonly queues: Readonly<Record<"runs" | "requests" | "questions" | "background", JobQueue>>;
  /** Settles once what an earlier release stored has been brought up to date. */
  readonly caughtUp: Promise<void>;
  close(): void;
}

export function openServices(settings: Settings): Services {
  const lock = lockFolder(settings.data);
  if (undoCutOffRestore(settings.data)) console.error(RESTORE_UNDONE);
  const databasePath = join(settings.data, "skillspace.db");
  const database = openDatabase(databasePath);
  const { heapMegabytes } = settings;
  const queue = (workers: number, limits?: Partial<ProcessLimits>): JobQueue =>
    new JobQueue({ workers, waiting: MOST_WAITING, heapMegabytes, ...limits });
  const queues = {
    runs: queue(settings.workers),
    requests: queue(2, { urgent: true }),
    questions: queue(1, { heapMegabytes: QUESTIONS_HEAP_MEGABYTES }),
    background: queue(1, { savesMemory: true }),
  };
  const uploads = new Uploads(database);
  const tidy = (): void => unlessFull(() => uploads.removeAbandoned());
  tidy();
  const tidying = setInterval(tidy, HOUR_MS);
  const runs = new Runs(new RunStore(database), uploads, queues.runs);
  const classroom = new Classroom({
    database,
    databasePath,
    uploads,
    runs,
    queue: queues.background,
  });
  return {
    caughtUp: classroom.catchUp(queues.questions),
    settings,
    ownerToken: Deno.env.get("SKILLSPACE_TOKEN") || randomSecret(),
    database,
    uploads,
    runs,
    classroom,
    queues,
    close(): void {
      clearInterval(tidying);
      runs.close();
      classroom.close();
      for (const queue of Object.values(queues)) queue.close();
      database.close();
      lock.close();
    },
  };
}
