import type { DatabaseSync } from "node:sqlite";
import type { Question } from "../../banks/question.ts";
import { statementsOf } from "./statements.ts";

export interface BankRecord {
  readonly id: string;
  readonly name: string;
}

export interface QuestionRecord {
  readonly id: string;
  /** Null once it is deleted. It is then kept only for the attempts that were made at it. */
  readonly bank: string | null;
  /** Oldest first. */
  readonly versions: readonly Question[];
}

/** One version's formulas. */
export interface TypesetRecord {
  /** JSON of their plain lines, and of the notes on them. */
  readonly summary: string;
  /** Deflated JSON. */
  readonly html: Uint8Array;
}

/** Teachers' banks, and every version of their questions. Outside, question 7 has the id `q7`. */
export class BankStore {
  readonly #sql: ReturnType<typeof statementsOf>;

  /** What another `typesetter` made may not suit today's styles, so it is dropped. */
  constructor(database: DatabaseSync, private readonly typesetter: string) {
    this.#sql = statementsOf(database);
    this.#sql("DELETE FROM typeset_versions WHERE typesetter != ?").run(typesetter);
  }

  banks(): BankRecord[] {
    return this.#sql("SELECT id, name FROM banks ORDER BY rowid").all() as unknown as BankRecord[];
  }

  saveBank({ id, name }: BankRecord): void {
    this.#sql("INSERT INTO banks VALUES (?, ?) ON CONFLICT DO UPDATE SET name = excluded.name")
      .run(id, name);
  }

  removeBank(id: string): void {
    this.#sql("DELETE FROM banks WHERE id = ?").run(id);
  }

  questions(): QuestionRecord[] {
    return this.#sql(`
      SELECT 'q' || id AS id, bank_id AS bank,
             json_group_array(json(content) ORDER BY version) AS versions
      FROM questions JOIN question_versions ON question_id = questions.id
      GROUP BY questions.id ORDER BY questions.id`).all()
      .map((row) => ({ ...row, versions: JSON.parse(row.versions as string) } as QuestionRecord));
  }

  /** With no version yet. */
  addQuestion(bank: string): QuestionRecord {
    const { lastInsertRowid } = this.#sql("INSERT INTO questions (bank_id) VALUES (?)").run(bank);
    return { id: `q${lastInsertRowid}`, bank, versions: [] };
  }

  addVersion(record: QuestionRecord, question: Question): QuestionRecord {
    const versions = [...record.versions, question];
    this.#sql("INSERT INTO question_versions VALUES (?, ?, ?)")
      .run(rowOf(record.id), versions.length, JSON.stringify(question));
    return { ...record, versions };
  }

  /** Takes a question out of its bank. Erase or reduce it next. */
  detach(id: string): void {
    this.#sql("UPDATE questions SET bank_id = NULL WHERE id = ?").run(rowOf(id));
  }

  /** Erases a question unless it has attempts, and says whether it did. */
  eraseIfUnanswered(id: string): boolean {
    const answered =
      "SELECT 1 FROM variants JOIN attempts ON variant_id = variants.id WHERE exercise = ?";
    if (this.#sql(answered).get(id)) return false;
    this.#sql("DELETE FROM variants WHERE exercise = ?").run(id);
    this.#sql("DELETE FROM questions WHERE id = ?").run(rowOf(id));
    return true;
  }

  /** Overwrites a deleted question's versions, and drops its formulas and pictures. */
  reduce({ id, versions }: QuestionRecord): void {
    versions.forEach((question, at) =>
      this.#sql("UPDATE question_versions SET content = ? WHERE question_id = ? AND version = ?")
        .run(JSON.stringify(question), rowOf(id), at + 1)
    );
    this.#sql("DELETE FROM typeset_versions WHERE question_id = ?").run(rowOf(id));
    this.#sql("DELETE FROM picture_uses WHERE question_id = ?").run(rowOf(id));
  }

  /** Does nothing if the question has been deleted meanwhile. */
  saveTypeset(id: string, version: number, { summary, html }: TypesetRecord): void {
    this.#sql(`
      REPLACE INTO typeset_versions
      SELECT id, ?, ?, ?, ? FROM questions WHERE id = ? AND bank_id IS NOT NULL`)
      .run(version, this.typesetter, summary, html, rowOf(id));
  }

  typeset<Part extends keyof TypesetRecord>(
    id: string,
    version: number,
    part: Part,
  ): TypesetRecord[Part] | undefined {
    return this.#sql(`SELECT ${part} FROM typeset_versions WHERE question_id = ? AND version = ?`)
      .get(rowOf(id), version)?.[part] as TypesetRecord[Part] | undefined;
  }

  picture(id: string): Uint8Array<ArrayBuffer> | undefined {
    return this.#sql("SELECT content FROM pictures WHERE id = ?").get(id)?.content as
      | Uint8Array<ArrayBuffer>
      | undefined;
  }

  /** In bytes, by id. */
  pictureSizes(): Map<string, number> {
    const rows = this.#sql("SELECT id, length(content) AS size FROM pictures").all();
    return new Map(rows.map(({ id, size }) => [id as string, size as number]));
  }

  addPicture(id: string, content: Uint8Array): void {
    this.#sql("INSERT OR IGNORE INTO pictures VALUES (?, ?)").run(id, content);
  }

  notePictureUse(question: string, picture: string): void {
    this.#sql("INSERT OR IGNORE INTO picture_uses VALUES (?, ?)").run(rowOf(question), picture);
  }

  removeUnusedPictures(): void {
    this.#sql("DELETE FROM pictures WHERE id NOT IN (SELECT picture_id FROM picture_uses)").run();
  }
}

function rowOf(id: string): number {
  return Number(id.slice(1));
}
