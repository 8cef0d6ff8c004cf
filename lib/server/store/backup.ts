import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { spawnWorker } from "../../wasm/worker.ts";
import { randomSecret } from "../secrets.ts";

/** Deno's `backup` blocks its thread. One step copies one consistent snapshot, as others write. */
const WORKER = `
  import { backup, DatabaseSync } from "node:sqlite";
  onmessage = async ({ data: [from, to] }) => {
    const source = new DatabaseSync(from, { readOnly: true });
    const outcome = await backup(source, to, { rate: 2 ** 31 - 1 }).then(
      () => ({ reply: null }),
      ({ name, message }) => ({ error: { name, message } }),
    );
    source.close();
    postMessage(outcome);
  };`;

/** Copies of a database that is in use. None stays on the server, where deleting would miss it. */
export class Backups {
  readonly #folder: string;

  constructor(private readonly databasePath: string) {
    this.#folder = join(dirname(databasePath), "backup-in-progress");
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async open(): Promise<ReadableStream<Uint8Array>> {
    const folder = join(this.#folder, randomSecret(8));
    const copy = join(folder, "copy.db");
    mkdirSync(folder, { recursive: true });
    const worker = await spawnWorker<string[], null>({ source: WORKER });
    try {
      await worker.call([this.databasePath, copy]);
      return (await Deno.open(copy)).readable;
    } finally {
      worker.terminate();
      // An open file can still be read once it has lost its name.
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
