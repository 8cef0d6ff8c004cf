import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { REUTERS_FILE, REUTERS_NAME } from "../../lib/bayes/reuters.ts";
import type { Handlers } from "../../lib/server/context.ts";
import { Refusal } from "../../lib/server/http.ts";
import { DATA_SETS_FOLDER } from "../../lib/server/paths.ts";

export const handler: Handlers = {
  async GET() {
    const bytes = await readFile(join(DATA_SETS_FOLDER, REUTERS_FILE)).catch(() => {
      throw new Refusal(404, `This copy of Skillspace comes without ${REUTERS_NAME}.`);
    });
    const headers = { "content-type": "application/gzip", "cache-control": "max-age=86400" };
    return new Response(bytes, { headers });
  },
};
