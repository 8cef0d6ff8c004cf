import { toBase64 } from "../../../lib/banks/pictures.ts";
import { shownQuestion } from "../../../lib/server/banks/preview.ts";
import { readQuestions, typesetFrom } from "../../../lib/server/banks/typesetting.ts";
import type { Handlers } from "../../../lib/server/context.ts";

/** Typesets one question, and stores nothing. The pictures that came with it go back by their ids. */
export const handler: Handlers = {
  async POST({ req, state }) {
    const prepared = await readQuestions(req, "question", state.services.queues.questions);
    const [{ question, typeset }] = prepared.questions;
    const pictures = Array.from(prepared.pictures, ([id, bytes]) => [id, toBase64(bytes)]);
    const shown = shownQuestion(question, typesetFrom((part) => typeset?.[part]));
    return Response.json({ ...shown, pictures: Object.fromEntries(pictures) });
  },
};
