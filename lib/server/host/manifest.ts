/** What scripts/build-web.ts found in routes/ and islands/, written to lib/server/built/. */
export interface Manifest {
  /** Route modules by their path in routes/, without the extension: `/runs/[id]/index`. */
  readonly routes: Readonly<Record<string, object>>;
  /** Island modules by the address of their browser bundle. */
  readonly islands: Readonly<Record<string, object>>;
  /** The address of the script that hydrates islands. */
  readonly client: string;
}
