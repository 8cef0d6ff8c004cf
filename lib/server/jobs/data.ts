import { readQMatrix } from "../../attempts/read-q-matrix.ts";
import { readResponses } from "../../attempts/read-responses.ts";
import type { ReadResult } from "../../attempts/reading.ts";
import type { ReadOptions } from "../../attempts/settings.ts";
import type { Attempts } from "../../attempts/types.ts";
import { logCsv } from "../../experiments/learners/csv.ts";
import { simulateLearners } from "../../experiments/learners/log.ts";
import { simulate } from "../../experiments/synthetic/simulate.ts";
import { isLearning, type Method } from "../../models/methods.ts";
import { apartFromUnused } from "../../notices/notice.ts";
import { InputError } from "../../text/errors.ts";
import type { InputFiles } from "../runs/inputs.ts";
import type { DataSource } from "../runs/request.ts";
import type { NamedFile } from "../store/uploads.ts";
import type { Report } from "./messages.ts";

export type Data = Pick<ReadResult, "responses" | "q" | "notices"> & {
  /** Absent for a synthetic set. */
  readonly read?: ReadResult;
};

/** A model of learning takes every attempt, unless the reading's own settings say otherwise. */
export function readingFor(model: { method?: Method; responses?: Attempts }): ReadOptions {
  return { overTime: isLearning(model), earlier: model.responses };
}

/** The answers, with the Q-matrix that was sent beside them or else the one that they carry. */
export async function loadData(
  { data: source, method }: { data: DataSource; method?: Method },
  files: InputFiles,
  report: Report,
  anchored?: Attempts,
): Promise<Data> {
  const sentQ = async (skillColumn?: ReadOptions["skillColumn"]): Promise<Data["q"]> =>
    files.q && await readQMatrix(files.q.content, { name: files.q.name, skillColumn });
  if ("synthetic" in source) {
    const { responses, truth } = simulate(source.synthetic, source.seed);
    return { responses, q: await sentQ() ?? truth.q, notices: [] };
  }
  const { name, content } = files.data ?? simulatedLog();
  const reading = "reading" in source ? source.reading : undefined;
  const [read, unused] = apartFromUnused(
    await readResponses(content, {
      ...readingFor({ method, responses: anchored }),
      ...reading,
      name,
      onProgress: () => report({ stage: "reading", fraction: 0 }),
    }),
  );
  if (unused && !files.q) throw new InputError(unused);
  // A skill column that the answers have no use for is the Q-matrix's.
  const q = await sentQ(unused && reading?.skillColumn);
  return { responses: read.responses, q: q ?? read.q, notices: read.notices, read };
}

/** The one example that is no file of the project's. It is what `simulate learners` writes. */
function simulatedLog(): NamedFile {
  const { curriculum, diaries } = simulateLearners({ seed: 1 });
  const content = new TextEncoder().encode([...logCsv(curriculum, diaries)].join(""));
  return { name: "simulated-learners.csv", content };
}
