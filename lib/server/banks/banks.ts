import { createHash } from "node:crypto";
import type { DatabaseSync } from "node:sqlite";
import { type Bank, type BankExercise, exercisesIn } from "../../banks/bank.ts";
import { checkBankSize } from "../../banks/check.ts";
import { type Pictures, pictureUses } from "../../banks/pictures.ts";
import { questionBank, questionExercise } from "../../banks/question-bank.ts";
import { BANK_LIMITS, type Question, questionKey } from "../../banks/question.ts";
import type { Typeset } from "../../banks/text/display.ts";
import { COURSE_BANK } from "../../course/bank.ts";
import { InputError } from "../../text/errors.ts";
import { quoted } from "../../text/wording.ts";
import { LONGEST_CLASS_NAME, readName } from "../classroom/names.ts";
import { mapInSlices } from "../../classroom/slices.ts";
import { Refusal } from "../http.ts";
import type { JobQueue } from "../jobs/queue.ts";
import { randomSecret } from "../secrets.ts";
import { type BankRecord, BankStore, type QuestionRecord } from "../store/banks.ts";
import { transaction } from "../store/database.ts";
import type { Prepared, PreparedQuestion } from "./prepare.ts";
import { typesetFrom, typesetMissing, TYPESETTER } from "./typesetting.ts";

/** These come with the program. A class practises them unless its teacher picks others. */
export const BUILT_IN_BANKS: readonly Bank[] = [COURSE_BANK];

const BUILT_IN_EXERCISES = new Map(BUILT_IN_BANKS.flatMap(exercisesIn).map((one) => [one.id, one]));

/** Every bank on this server. Each change is stored first, and then reported to `onChange`. */
export class Banks {
  readonly store: BankStore;
  readonly #banks = new Map(BUILT_IN_BANKS.map((bank) => [bank.id, bank]));
  readonly #questions: Map<string, QuestionRecord>;
  readonly #exercises = new WeakMap<QuestionRecord, BankExercise>();

  constructor(
    private readonly database: DatabaseSync,
    private readonly onChange: (bank: string) => void,
  ) {
    this.store = new BankStore(database, TYPESETTER);
    this.#questions = new Map(this.store.questions().map((record) => [record.id, record]));
    for (const record of this.store.banks()) this.#build(record);
  }

  list(): Bank[] {
    return [...this.#banks.values()];
  }

  get(id: string): Bank {
    const found = this.#banks.get(id);
    if (found) return found;
    throw new Refusal(404, `There is no bank ${quoted(id)}. It may have been deleted.`);
  }

  /** A bank that a teacher made. */
  own(id: string): Bank {
    const bank = this.get(id);
    if (!BUILT_IN_BANKS.includes(bank)) return bank;
    throw new Refusal(409, `${bank.name} is built in, so it cannot be edited or exported.`);
  }

  /** Any exercise that was ever answered, whether or not a bank still has it. */
  exercise(id: string): BankExercise | undefined {
    const record = this.#questions.get(id);
    return record ? this.#exerciseOf(record) : BUILT_IN_EXERCISES.get(id);
  }

  questionsOf(bank: string): QuestionRecord[] {
    return [...this.#questions.values()].filter((record) => record.bank === bank);
  }

  latestOf(bank: string): Question[] {
    return this.questionsOf(bank).map(({ versions }) => versions.at(-1)!);
  }

  question(bank: string, id: string): QuestionRecord {
    const found = this.#questions.get(id);
    if (found?.bank === bank) return found;
    throw new Refusal(404, `This bank has no question ${quoted(id)}. It may have been deleted.`);
  }

  typeset(id: string, version: number): Typeset {
    return typesetFrom((part) => this.store.typeset(id, version, part));
  }

  async create(prepared: Prepared): Promise<Bank> {
    const record = { id: randomSecret(6), name: readName(prepared.name, LONGEST_CLASS_NAME) };
    await this.add(() => record, prepared);
    return this.get(record.id);
  }

  /**
   * Adds all of the questions that the bank does not have already, or else none. `findBank` is
   * called late, since a bank may be deleted or renamed while the pictures are stored.
   */
  async add(
    findBank: () => BankRecord,
    { questions, pictures }: Prepared,
  ): Promise<QuestionRecord[]> {
    await mapInSlices(
      [...questions.map((one) => one.question), ...this.latestOf(findBank().id)],
      keyOf,
    );
    await mapInSlices(pictures, ([id, bytes]) => this.store.addPicture(id, bytes));
    try {
      const bank = findBank();
      const present = this.latestOf(bank.id);
      const known = new Set(present.map(keyOf));
      const fresh = questions.filter(({ question }) =>
        known.size < known.add(keyOf(question)).size
      );
      const records = transaction(this.database, () => {
        this.store.saveBank(bank);
        this.#checkRoom([...present, ...fresh.map(({ question }) => question)], pictures);
        return fresh.map((one) => this.#addVersion(this.store.addQuestion(bank.id), one));
      });
      this.#update(bank, records);
      return records;
    } finally {
      if (pictures.size > 0) this.store.removeUnusedPictures();
    }
  }

  /** `version` is the one that was edited. An edit that changes nothing makes no new one. */
  edit(bank: Bank, id: string, { questions: [edit], pictures, version }: Prepared): QuestionRecord {
    const record = this.question(bank.id, id);
    const latest = record.versions.at(-1);
    if (JSON.stringify(edit.question) === JSON.stringify(latest)) return record;
    if (version !== undefined && version !== record.versions.length) {
      throw new Refusal(409, "This question was edited elsewhere meanwhile. Reload to see how.");
    }
    const before = this.latestOf(bank.id);
    const edited = transaction(this.database, () => {
      this.#checkRoom(before.map((one) => one === latest ? edit.question : one), pictures, before);
      return this.#addVersion(record, edit);
    });
    this.#update(bank, [edited]);
    return edited;
  }

  removeQuestion(bank: Bank, id: string): void {
    const record = this.question(bank.id, id);
    this.store.detach(id);
    this.#update(bank, [{ ...record, bank: null }]);
  }

  rename({ id }: Bank, name: unknown): void {
    const record = { id, name: readName(name, LONGEST_CLASS_NAME) };
    this.store.saveBank(record);
    this.#build(record);
  }

  remove({ id }: Bank): void {
    this.store.removeBank(id);
    for (const one of this.questionsOf(id)) this.#questions.set(one.id, { ...one, bank: null });
    this.#banks.delete(id);
  }

  /** Erases deleted questions. One with attempts keeps what their export needs, until they go too. */
  async eraseDeleted(): Promise<void> {
    const deleted = this.#questions.values().filter(({ bank }) => bank === null);
    await mapInSlices(deleted, (record) =>
      transaction(this.database, () => {
        if (this.store.eraseIfUnanswered(record.id)) return this.#questions.delete(record.id);
        const reduced = { ...record, versions: record.versions.map(forExportOnly) };
        this.store.reduce(reduced);
        this.#questions.set(record.id, reduced);
      }));
    this.store.removeUnusedPictures();
  }

  /** Until this is done, the formulas that an earlier release stored are shown as typed. */
  async typesetMissing(queue: JobQueue): Promise<void> {
    for await (const ids of typesetMissing(this.#questions.values(), this.store, queue)) {
      const records = ids.flatMap((id) => this.#questions.get(id) ?? []);
      for (const [bank, some] of Map.groupBy(records, ({ bank }) => bank)) {
        // A new record gets a new exercise, whose title reads its formulas.
        if (bank !== null) this.#update(this.get(bank), some.map((record) => ({ ...record })));
      }
    }
  }

  /** Call it within a transaction, since it stores the pictures. */
  #checkRoom(
    questions: readonly Question[],
    pictures: Pictures,
    before?: readonly Question[],
  ): void {
    checkBankSize(questions, before);
    for (const [id, bytes] of pictures) this.store.addPicture(id, bytes);
    const sizes = this.store.pictureSizes();
    let bytes = 0;
    for (const id of questions.flatMap(pictureUses)) {
      if (!sizes.has(id)) {
        throw new InputError(`The picture ${quoted(id)} is missing. Add it again.`);
      }
      bytes += sizes.get(id)!;
    }
    const most = BANK_LIMITS.bankPictureBytes;
    if (bytes <= most) return;
    throw new InputError(
      `The bank would show ${Math.ceil(bytes / 1e6)} MB of pictures, and the limit is ${
        most / 1e6
      }.`,
    );
  }

  #addVersion(record: QuestionRecord, { question, typeset }: PreparedQuestion): QuestionRecord {
    const added = this.store.addVersion(record, question);
    if (typeset) this.store.saveTypeset(record.id, added.versions.length, typeset);
    for (const picture of pictureUses(question)) this.store.notePictureUse(record.id, picture);
    return added;
  }

  #update(bank: BankRecord, records: readonly QuestionRecord[]): void {
    for (const record of records) this.#questions.set(record.id, record);
    this.#build(bank);
    this.onChange(bank.id);
  }

  #build({ id, name }: BankRecord): void {
    const exercises = this.questionsOf(id).map((record) => this.#exerciseOf(record));
    this.#banks.set(id, questionBank(id, name, exercises));
  }

  #exerciseOf(record: QuestionRecord): BankExercise {
    const { id, bank, versions } = record;
    if (!this.#exercises.has(record)) {
      const typeset: Typeset[] = [];
      const exercise = questionExercise(
        id,
        versions,
        (version) => typeset[version] ??= this.typeset(id, version),
      );
      const address = bank === null ? undefined : `/banks/${bank}/questions/${id}`;
      this.#exercises.set(record, Object.assign(exercise, { address }));
    }
    return this.#exercises.get(record)!;
  }
}

const keys = new WeakMap<Question, string>();

function keyOf(question: Question): string {
  if (!keys.has(question)) keys.set(question, digest(questionKey(question)));
  return keys.get(question)!;
}

/** Its wording and its key. A passage's digest still tells which versions asked the same. */
function forExportOnly({ passage, answers, ...question }: Question): Question {
  return {
    ...question,
    ...{ title: "", feedback: "", hints: [], solution: "" },
    ...passage && { passage: /^[\da-f]{64}$/.test(passage) ? passage : digest(passage) },
    answers: answers.map((answer) => ({ ...answer, feedback: "" })),
  };
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
