import type { DatabaseSync } from "node:sqlite";
import { statementsOf } from "./statements.ts";

export interface ClassRecord {
  readonly id: string;
  readonly name: string;
  readonly createdAt: number;
  readonly simulated: boolean;
  /** Whether learners may join. */
  readonly open: boolean;
  /** How many times its code has been changed. */
  readonly codeNumber: number;
  /** Suggestions keep to the sections with these ids, unless it is null. */
  readonly taught: readonly string[] | null;
  /** The ids of the banks that it practises. */
  readonly banks: readonly string[];
}

export interface FitRecord {
  /** How many the class had then. */
  readonly responses: number;
  /** A model file, or null where the fit did not beat the priors. */
  readonly model: Uint8Array | null;
}

export interface LearnerRecord {
  readonly id: number;
  readonly classId: string;
  readonly name: string;
  readonly codeHash: string;
}

/** Classes and who is in them. */
export class ClassStore {
  readonly #sql: ReturnType<typeof statementsOf>;

  constructor(database: DatabaseSync) {
    this.#sql = statementsOf(database);
  }

  /** Database 3 counted a class's first sections, as `lessons`. Saving a class clears that. */
  classes(): (ClassRecord & { lessons: number | null })[] {
    return this.#sql(`
      SELECT id, name, created_at AS createdAt, simulated, open, code_number AS codeNumber, lessons,
             taught, banks
      FROM classes ORDER BY created_at`).all()
      .map((
        row,
      ) => ({
        ...row,
        simulated: !!row.simulated,
        open: !!row.open,
        banks: JSON.parse(row.banks as string),
        taught: JSON.parse(row.taught as string),
      } as ClassRecord & { lessons: number | null }));
  }

  saveClass(record: ClassRecord): void {
    const { id, name, createdAt, simulated, open, codeNumber } = record;
    const taught = record.taught && JSON.stringify(record.taught);
    const banks = JSON.stringify(record.banks);
    this.#sql(`
      INSERT INTO classes (id, name, created_at, simulated, open, code_number, taught, banks)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET name = excluded.name, open = excluded.open,
        code_number = excluded.code_number, lessons = NULL, taught = excluded.taught,
        banks = excluded.banks`)
      .run(id, name, createdAt, Number(simulated), Number(open), codeNumber, taught, banks);
  }

  removeClass(id: string): void {
    this.#sql("DELETE FROM classes WHERE id = ?").run(id);
  }

  fit(classId: string): FitRecord | undefined {
    return this.#sql("SELECT responses, model FROM class_fits WHERE class_id = ?")
      .get(classId) as FitRecord | undefined;
  }

  saveFit(classId: string, { responses, model }: FitRecord): void {
    this.#sql("REPLACE INTO class_fits VALUES (?, ?, ?)").run(classId, responses, model);
  }

  learners(): LearnerRecord[] {
    return this.#sql("SELECT id, class_id AS classId, name, code_hash AS codeHash FROM learners")
      .all() as unknown as LearnerRecord[];
  }

  addLearner(learner: Omit<LearnerRecord, "id">): LearnerRecord {
    const { lastInsertRowid } = this.#sql(
      "INSERT INTO learners (class_id, name, code_hash, joined_at) VALUES (?, ?, ?, ?)",
    ).run(learner.classId, learner.name, learner.codeHash, Date.now());
    return { ...learner, id: Number(lastInsertRowid) };
  }

  saveLearner({ id, name, codeHash }: LearnerRecord): void {
    this.#sql("UPDATE learners SET name = ?, code_hash = ? WHERE id = ?").run(name, codeHash, id);
  }

  removeLearner(id: number): void {
    this.#sql("DELETE FROM learners WHERE id = ?").run(id);
  }

  /** Notes that an upload holds a copy of the answers of a class's present learners. */
  noteUpload(classId: string, upload: string): void {
    this.#sql(`
      INSERT INTO learner_uploads (learner_id, upload_id)
      SELECT id, ? FROM learners
      WHERE class_id = ? AND EXISTS (
        SELECT 1 FROM variants JOIN attempts ON variant_id = variants.id
        WHERE learner_id = learners.id
      )`).run(upload, classId);
  }

  /** The runs and uploads that hold any of a learner's answers. */
  copiesOf(learner: number): { runs: string[]; uploads: string[] } {
    const uploads = "SELECT upload_id AS id FROM learner_uploads WHERE learner_id = ?";
    const ids = (sql: string): string[] =>
      this.#sql(sql).all(learner).map(({ id }) => id as string);
    return {
      runs: ids(`SELECT id FROM runs WHERE data_upload IN (${uploads})`),
      uploads: ids(uploads),
    };
  }
}
