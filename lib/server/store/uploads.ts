import type { DatabaseSync } from "node:sqlite";
import { joinBytes, pause } from "../../tables/bytes.ts";
import { quoted } from "../../text/wording.ts";
import { Refusal } from "../http.ts";
import { randomSecret } from "../secrets.ts";
import { purgeLog } from "./database.ts";

/** How long an upload is kept if no run uses it. */
const GRACE_MS = 24 * 60 * 60 * 1000;

const PART_BYTES = 1 << 19;

const PARTS_LENGTH = "SELECT total(length(content)) FROM upload_parts WHERE upload_id = uploads.id";
const UNUSED = "NOT EXISTS (SELECT 1 FROM runs WHERE uploads.id IN (data_upload, q_upload))";
const ERASE_ONE_PART = `DELETE FROM upload_parts WHERE rowid = (
  SELECT rowid FROM upload_parts WHERE upload_id NOT IN (SELECT id FROM uploads) LIMIT 1)`;

export interface Upload {
  readonly id: string;
  readonly name: string;
  readonly bytes: number;
}

export interface NamedFile {
  readonly name: string;
  readonly content: Uint8Array;
}

/** Users' files as they came, so that a run can be repeated with other reading settings. */
export class Uploads {
  #erasing = Promise.resolve();

  constructor(private readonly database: DatabaseSync) {}

  /** Settles once the uploads that were removed so far have been overwritten. */
  get erased(): Promise<void> {
    return this.#erasing;
  }

  add({ name, content }: NamedFile): Upload {
    if (content.length === 0) throw new Refusal(400, `${quoted(name)} is empty.`);
    const id = randomSecret(8);
    this.database.prepare("INSERT INTO uploads (id, name, created_at, content) VALUES (?, ?, ?, ?)")
      .run(id, name, new Date().toISOString(), content);
    return { id, name, bytes: content.length };
  }

  /** Writes a large file a part at a time, and lets other requests in between. */
  async addInParts({ name, content }: NamedFile): Promise<Upload> {
    const { id } = this.add({ name, content: content.subarray(0, PART_BYTES) });
    const insert = this.database.prepare("INSERT INTO upload_parts VALUES (?, ?, ?)");
    try {
      for (let at = PART_BYTES; at < content.length; at += PART_BYTES) {
        await pause();
        insert.run(id, at, content.subarray(at, at + PART_BYTES));
      }
    } catch (error) {
      this.removeIfUnused(id);
      throw error;
    }
    return { id, name, bytes: content.length };
  }

  get(id: string): Upload {
    return this.#select<Upload>(`id, name, length(content) + (${PARTS_LENGTH}) AS bytes`, id);
  }

  file(id: string): NamedFile {
    const { name, content } = this.#select<NamedFile>("name, content", id);
    const parts = this.database
      .prepare("SELECT content FROM upload_parts WHERE upload_id = ? ORDER BY position").all(id);
    return {
      name,
      content: joinBytes([content, ...parts.map((one) => one.content as Uint8Array)]),
    };
  }

  /** The same, with other requests let in between a large file's parts. */
  async readInParts(id: string): Promise<NamedFile> {
    const { name, content: first } = this.#select<NamedFile>("name, content", id);
    const content = new Uint8Array(this.get(id).bytes);
    content.set(first);
    const sql = "SELECT content FROM upload_parts WHERE upload_id = ? AND position = ?";
    for (let at = first.length; at < content.length;) {
      await pause();
      const part = this.database.prepare(sql).get(id, at)?.content as Uint8Array | undefined;
      if (!part) throw new Refusal(404, `The upload ${quoted(name)} was deleted just now.`);
      content.set(part, at);
      at += part.length;
    }
    return { name, content };
  }

  /** A class's answers go when its learners do, and a copy inside another upload would stay. */
  toExtend(id: string): NamedFile {
    if (this.database.prepare("SELECT 1 FROM learner_uploads WHERE upload_id = ?").get(id)) {
      throw new Refusal(409, "These answers come from a class, so no file can be added to them.");
    }
    return this.file(id);
  }

  /** Returns false, and keeps the upload, if a run uses it. */
  removeIfUnused(id: string): boolean {
    return this.#remove("id = ?", id);
  }

  /** Also finishes any erasing that a crash or a full disk cut short. */
  removeAbandoned(): void {
    this.#remove("created_at < ?", new Date(Date.now() - GRACE_MS).toISOString());
  }

  #remove(condition: string, value: string): boolean {
    const statement = this.database.prepare(`DELETE FROM uploads WHERE ${condition} AND ${UNUSED}`);
    const removed = statement.run(value).changes > 0;
    this.#erasing = this.#erasing.then(() => this.#eraseParts(removed)).catch((error) => {
      if (this.database.isOpen) console.error("A deleted upload could not be erased.", error);
    });
    return removed;
  }

  /** Overwriting 100 MB at once would stop the server for half a second. */
  async #eraseParts(needsPurge: boolean): Promise<void> {
    while (this.database.prepare(ERASE_ONE_PART).run().changes > 0) {
      needsPurge = true;
      await pause();
    }
    if (needsPurge) purgeLog(this.database);
  }

  #select<Row>(columns: string, id: string): Row {
    const row = this.database.prepare(`SELECT ${columns} FROM uploads WHERE id = ?`).get(id);
    if (row) return { ...row } as Row;
    throw new Refusal(404, `There is no upload ${quoted(id)}. Send the file again.`);
  }
}
