import { listensEverywhere } from "./origin.ts";
import type { Services } from "./services.ts";
import { hostInUrl } from "./settings.ts";

/** What start-up prints: the link that signs the owner in, and where the data is. */
export function greeting({ settings, ownerToken }: Services, port: number): string {
  const host = listensEverywhere(settings.host) ? "localhost" : hostInUrl(settings.host);
  const origin = settings.origin ?? `http://${host}:${port}`;
  return [
    "Skillspace is running. This link signs you in as its owner, so keep it to yourself:",
    `  ${origin}/?token=${encodeURIComponent(ownerToken)}`,
    `Data is kept in ${settings.data}. Ctrl-C stops the server.`,
  ].join("\n\n");
}
