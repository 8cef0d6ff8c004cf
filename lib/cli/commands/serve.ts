import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import process from "node:process";
import { SERVER_ENVIRONMENT, serverArguments } from "../../server/sandbox.ts";
import { DEFAULT_SETTINGS as DEFAULTS, type Settings } from "../../server/settings.ts";
import type { ValuesOf } from "../../settings/setting.ts";
import { text, whole } from "../../settings/values.ts";
import { defineCommand, UsageError } from "../command.ts";
import { DATA_FLAGS, dataFolder } from "../data-folder.ts";
import { fileError } from "../files.ts";

const SHORTEST_TOKEN = 16;

export const SERVE_FLAGS = {
  port: { value: whole(0, 65535), help: `The port; 0 takes a free one (${DEFAULTS.port})` },
  host: { value: text("H"), help: `The address to listen on (${DEFAULTS.host})` },
  ...DATA_FLAGS,
  origin: { value: text("URL"), help: "The public address, when behind a proxy" },
  workers: { value: whole(1, 64), help: `Runs fitted at once (${DEFAULTS.workers})` },
  maxUpload: {
    value: { ...whole(1, 900), placeholder: "MB" },
    help: `The largest file accepted (${DEFAULTS.uploadMegabytes})`,
  },
  maxHeap: {
    value: { ...whole(32), placeholder: "MB" },
    help: `The JavaScript memory that one run may use (${DEFAULTS.heapMegabytes})`,
  },
};

/** Permissions are fixed when Deno starts, so the server gets a process with just what it needs. */
export const command = defineCommand({
  arguments: [],
  flags: SERVE_FLAGS,
  async run(_, flags): Promise<void> {
    const settings = await prepareSettings(flags);
    const server = spawn(process.execPath, serverArguments(settings, process.execPath), {
      env: { ...SERVER_ENVIRONMENT, ...process.env },
      stdio: ["pipe", "inherit", "inherit"],
    });
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.stdin.end());
    const [code] = await once(server, "exit");
    process.exit(code ?? 1);
  },
});

/** Checks the flags and makes the data folder, which only its owner may enter. */
export async function prepareSettings(flags: ValuesOf<typeof SERVE_FLAGS>): Promise<Settings> {
  const token = process.env.SKILLSPACE_TOKEN;
  if (token && (token.length < SHORTEST_TOKEN || !/^[!-~]+$/.test(token))) {
    throw new UsageError(
      `SKILLSPACE_TOKEN needs at least ${SHORTEST_TOKEN} ASCII characters and no spaces.`,
    );
  }
  const settings = {
    host: hostFlag(flags.host),
    port: flags.port ?? DEFAULTS.port,
    data: dataFolder("serve", flags),
    origin: originFlag(flags.origin),
    workers: flags.workers ?? DEFAULTS.workers,
    uploadMegabytes: flags.maxUpload ?? DEFAULTS.uploadMegabytes,
    heapMegabytes: flags.maxHeap ?? DEFAULTS.heapMegabytes,
  };
  try {
    await mkdir(settings.data, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw fileError("keep data in", flags.data ?? settings.data, error);
  }
  return settings;
}

function hostFlag(text: string = DEFAULTS.host): string {
  const host = text.replace(/^\[(.*)\]$/, "$1");
  if (/^[a-z\d.-]+$/i.test(host) || URL.canParse(`http://[${host}]`)) return host;
  throw new UsageError(`--host takes an address such as 0.0.0.0, not "${text}".`);
}

function originFlag(text?: string): string | undefined {
  if (text === undefined) return undefined;
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === "/") return url.origin;
  throw new UsageError(`--origin takes an address such as https://example.org, not "${text}".`);
}
