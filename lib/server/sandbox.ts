import { PROJECT_FOLDER, SERVER_ENTRY } from "./paths.ts";
import { hostInUrl, type Settings } from "./settings.ts";

/** Deno's arguments for the server: its own files, one folder to write in and one address. */
export function serverArguments(settings: Settings, deno: string): string[] {
  const port = settings.port === 0 ? "" : `:${settings.port}`;
  return [
    "run",
    "--no-prompt",
    allow("read", PROJECT_FOLDER, settings.data),
    allow("write", settings.data),
    allow("net", `${hostInUrl(settings.host)}${port}`),
    allow("run", deno),
    allow("sys", "hostname"),
    "--allow-env=SKILLSPACE_TOKEN",
    "--ignore-env",
    SERVER_ENTRY,
    JSON.stringify(settings),
  ];
}

/** Deno reads a doubled comma as one that belongs to a path. */
function allow(permission: string, ...scopes: string[]): string {
  return `--allow-${permission}=${scopes.map((scope) => scope.replaceAll(",", ",,")).join(",")}`;
}
