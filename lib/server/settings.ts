export interface Settings {
  /** The address to listen on. */
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** The absolute path of the folder that holds the database. */
  readonly data: string;
  /** Where users reach the server when a proxy stands in front, as `https://skills.example.org`. */
  readonly origin?: string;
  readonly uploadMegabytes: number;
  /** How many runs are fitted at once. */
  readonly workers: number;
  /** The most that one run's JavaScript heap may hold. */
  readonly heapMegabytes: number;
}

export const DEFAULT_SETTINGS = {
  host: "127.0.0.1",
  port: 8000,
  data: "skillspace-data",
  uploadMegabytes: 100,
  workers: 1,
  heapMegabytes: 4096,
} as const satisfies Settings;

/** A host as it stands in a URL, where an IPv6 address needs brackets. */
export function hostInUrl(host: string): string {
  return host.includes(":") ? `[${host}]` : host;
}
