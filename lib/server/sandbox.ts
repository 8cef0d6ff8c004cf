import { dirname } from "node:path";
import { JOB_ENTRY, PROJECT_FOLDER, SERVER_ENTRY } from "./paths.ts";
import { hostInUrl, type Settings } from "./settings.ts";

/** By default V8 adds 100 MB of young generation, and lets garbage grow to four times the live heap. */
const COLLECT_EARLY = "--max-semi-space-size=8,--heap-growing-percent=30";

/** glibc would otherwise keep the freed buffers of large requests, up to 32 MB each. */
export const SERVER_ENVIRONMENT = { MALLOC_MMAP_THRESHOLD_: "131072" };

/** Deno's arguments for the server: its own files, one folder to write in and one address. */
export function serverArguments(settings: Settings, deno: string): string[] {
  const port = settings.port === 0 ? "" : `:${settings.port}`;
  return [
    "run",
    "--no-prompt",
    "--quiet",
    // A request's signal then means that its caller has gone, and nothing else.
    "--unstable-no-legacy-abort",
    allow("read", PROJECT_FOLDER, settings.data),
    allow("write", settings.data),
    allow("net", `${hostInUrl(settings.host)}${port}`),
    allow("run", deno),
    allow("sys", "hostname", "setPriority"),
    "--allow-env=SKILLSPACE_TOKEN",
    "--ignore-env",
    `--v8-flags=${COLLECT_EARLY}`,
    SERVER_ENTRY,
    JSON.stringify(settings),
  ];
}

/** Deno's arguments for a job, which parses users' files: it may read the project and no more. */
export function jobArguments(heapMegabytes: number, savesMemory = false): string[] {
  return [
    "run",
    "--no-prompt",
    "--quiet",
    allow("read", PROJECT_FOLDER),
    allow("sys", "cpus"),
    "--ignore-env",
    `--v8-flags=--max-old-space-size=${heapMegabytes}${savesMemory ? `,${COLLECT_EARLY}` : ""}`,
    JOB_ENTRY,
  ];
}

function allow(permission: string, ...scopes: string[]): string {
  return `--allow-${permission}=${scopes.map(withoutCommas).join(",")}`;
}

/** Deno splits these lists at every comma, so such a path gives way to the folder above it. */
function withoutCommas(path: string): string {
  return path.includes(",") ? withoutCommas(dirname(path)) : path;
}
