import { useEffect, useState } from "preact/hooks";
import type { Reading } from "../../lib/attempts/reading.ts";
import type { Inspection, InspectionError } from "../../lib/server/jobs/inspect.ts";
import { type ApiError, callApi } from "../api.ts";

export interface Inspecting {
  /** While true, the rest describes the previous question. */
  readonly busy: boolean;
  readonly inspection?: Inspection;
  readonly error?: string;
  readonly reading?: Reading;
}

/** Asks the server how it reads some data, and again whenever that changes. */
export function useInspection(body: object | undefined): Inspecting {
  const question = JSON.stringify(body);
  const [answer, setAnswer] = useState<Omit<Inspecting, "busy"> & { question?: string }>({});

  useEffect(() => {
    if (body === undefined) return;
    const controller = new AbortController();
    callApi<Inspection>("POST", "/inspect", body, controller.signal)
      .then((inspection) => ({ inspection, reading: inspection?.reading }))
      .catch(({ message, body }: ApiError) => ({
        error: message,
        reading: (body as InspectionError)?.reading,
      }))
      .then((reply) => controller.signal.aborted || setAnswer({ ...reply, question }));
    return () => controller.abort();
  }, [question]);

  return body === undefined ? { busy: false } : { ...answer, busy: answer.question !== question };
}
