import type { Handlers } from "../../../lib/server/context.ts";
import { MEGABYTE, readBody, Refusal } from "../../../lib/server/http.ts";
import { SETTINGS } from "../../../lib/settings/fields.ts";
import { quoted, shortened } from "../../../lib/text/wording.ts";

/** Reads the body as the file of a setting such as `key`, and stores nothing. */
export const handler: Handlers = {
  async POST({ req, url, params: { name: setting }, state }) {
    if (!SETTINGS[setting]?.value?.fromFile) {
      throw new Refusal(404, `There is no setting ${quoted(setting)} that takes a file.`);
    }
    const content = await readBody(req, 10 * MEGABYTE);
    const file = { name: shortened(url.searchParams.get("name") || "The file", 150), content };
    const { requests } = state.services.queues;
    const value = await requests.run("setting", () => ({ setting, file }), { signal: req.signal });
    return Response.json({ value });
  },
};
