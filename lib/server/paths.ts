// Found from this module, never from the working directory, so that an installed copy works too.
import { fileURLToPath } from "node:url";

const ROOT = new URL("../../", import.meta.url);
/** `.ts` in a checkout and `.js` once compiled. */
const EXTENSION = import.meta.url.slice(import.meta.url.lastIndexOf("."));

export const PROJECT_FOLDER: string = fileURLToPath(ROOT);
export const STATIC_FOLDER: string = fileURLToPath(new URL("static", ROOT));
export const DATA_SETS_FOLDER: string = fileURLToPath(new URL("data", ROOT));
export const SERVER_ENTRY: string = fileURLToPath(new URL(`main${EXTENSION}`, import.meta.url));
export const JOB_ENTRY: string = fileURLToPath(new URL(`jobs/main${EXTENSION}`, import.meta.url));
