/**
 * Makes commits safe from a power cut without holding up the server. SQLite has written them to its
 * log by then; this waits, off the main thread, until the disk has the log. All who ask while one
 * flush is under way share the next.
 */
export class Flusher {
  #running: Promise<void> = Promise.resolve();
  #next?: Promise<void>;

  constructor(private readonly sync: () => Promise<void>) {}

  /** Resolves once all that was committed before the call is on the disk. */
  flush(): Promise<void> {
    return this.#next ??= this.#running.catch(() => {}).then(() => {
      this.#next = undefined;
      return this.#running = this.sync();
    });
  }
}

/** SQLite locks the database and its index, never the log, so opening that does no harm. */
export async function syncLog(databasePath: string): Promise<void> {
  using log = await Deno.open(`${databasePath}-wal`, { write: true });
  await log.syncData();
}
