import { BANK_LIMITS } from "../../../lib/banks/question.ts";
import { inTime } from "../../../lib/server/banks/typesetting.ts";
import { uncompressed } from "../../../lib/server/banks/views.ts";
import { jsonText, readBody } from "../../../lib/server/http.ts";
import type { Handlers } from "../../../lib/server/context.ts";

/** Reads a file of questions, and stores nothing. */
export const handler: Handlers = {
  async POST({ req, url, state: { services: { classroom, queues } } }) {
    const file = {
      name: url.searchParams.get("name") || "The file",
      content: await readBody(req, BANK_LIMITS.fileBytes),
      stored: new Set(classroom.banks.store.pictureSizes().keys()),
    };
    const json = await inTime((signal) =>
      queues.questions.run("questions", () => file, { signal })
    );
    return uncompressed(jsonText(json));
  },
};
