import type { DatabaseSync } from "node:sqlite";
import { type Bank, type BankExercise, exercisesIn } from "../../banks/bank.ts";
import { checkBankSize, checkQuestion } from "../../banks/check.ts";
import { questionBank, questionExercise } from "../../banks/question-bank.ts";
import { type Question, questionKey } from "../../banks/question.ts";
import { COURSE_BANK } from "../../course/bank.ts";
import { InputError } from "../../text/errors.ts";
import { quoted } from "../../text/wording.ts";
import { LONGEST_CLASS_NAME, readName } from "../classroom/names.ts";
import { Refusal } from "../http.ts";
import { randomSecret } from "../secrets.ts";
import { type BankRecord, BankStore, type QuestionRecord } from "../store/banks.ts";
import { transaction } from "../store/database.ts";

/** These come with the program. A class practises them unless its teacher picks others. */
export const BUILT_IN_BANKS: readonly Bank[] = [COURSE_BANK];

const BUILT_IN_EXERCISES = new Map(BUILT_IN_BANKS.flatMap(exercisesIn).map((one) => [one.id, one]));

/** Every bank on this server. Each change is stored first, and then reported to `onChange`. */
export class Banks {
  readonly #store: BankStore;
  readonly #banks = new Map(BUILT_IN_BANKS.map((bank) => [bank.id, bank]));
  readonly #questions: Map<string, QuestionRecord>;

  constructor(
    private readonly database: DatabaseSync,
    private readonly onChange: (bank: string) => void,
  ) {
    this.#store = new BankStore(database);
    this.#questions = new Map(this.#store.questions().map((record) => [record.id, record]));
    for (const record of this.#store.banks()) this.#build(record);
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

  /** Any exercise that was ever asked, whether or not a bank still has it. */
  exercise(id: string): BankExercise | undefined {
    const record = this.#questions.get(id);
    return record ? exerciseOf(record) : BUILT_IN_EXERCISES.get(id);
  }

  questionsOf(bank: string): QuestionRecord[] {
    return [...this.#questions.values()].filter((record) => record.bank === bank);
  }

  question(bank: string, id: string): QuestionRecord {
    const found = this.#questions.get(id);
    if (found?.bank === bank) return found;
    throw new Refusal(404, `This bank has no question ${quoted(id)}. It may have been deleted.`);
  }

  create(name: unknown, drafts: readonly Question[]): Bank {
    const record = { id: randomSecret(6), name: readName(name, LONGEST_CLASS_NAME) };
    this.add(record, drafts);
    return this.get(record.id);
  }

  /** Adds all of the questions that the bank does not have already, or else none. */
  add(bank: BankRecord, drafts: readonly Question[]): QuestionRecord[] {
    const present = this.latestOf(bank.id);
    const known = new Set(present.map(questionKey));
    const fresh = checkEach(drafts).filter((question) => !known.has(questionKey(question)));
    checkBankSize([...present, ...fresh]);
    const records = transaction(this.database, () => {
      this.#store.saveBank(bank);
      return fresh.map((question) => this.#store.addQuestion(bank.id, question));
    });
    this.#update(bank, records);
    return records;
  }

  /** `version` is the one that was edited. An edit that changes nothing makes no new one. */
  edit(bank: Bank, id: string, draft: Question, version?: number): QuestionRecord {
    const record = this.question(bank.id, id);
    const [question, latest] = [checkQuestion(draft), record.versions.at(-1)];
    if (JSON.stringify(question) === JSON.stringify(latest)) return record;
    if (version !== undefined && version !== record.versions.length) {
      throw new Refusal(409, "This question was edited elsewhere meanwhile. Reload to see how.");
    }
    checkBankSize(this.latestOf(bank.id).map((one) => one === latest ? question : one));
    const edited = this.#store.addVersion(record, question);
    this.#update(bank, [edited]);
    return edited;
  }

  removeQuestion(bank: Bank, id: string): void {
    const record = this.question(bank.id, id);
    this.#store.removeQuestion(id);
    this.#update(bank, [{ ...record, bank: null }]);
  }

  rename({ id }: Bank, name: unknown): void {
    const record = { id, name: readName(name, LONGEST_CLASS_NAME) };
    this.#store.saveBank(record);
    this.#build(record);
  }

  remove({ id }: Bank): void {
    this.#store.removeBank(id);
    for (const one of this.questionsOf(id)) this.#questions.set(one.id, { ...one, bank: null });
    this.#banks.delete(id);
  }

  latestOf(bank: string): Question[] {
    return this.questionsOf(bank).map(({ versions }) => versions.at(-1)!);
  }

  #update(bank: BankRecord, records: readonly QuestionRecord[]): void {
    for (const record of records) this.#questions.set(record.id, record);
    this.#build(bank);
    this.onChange(bank.id);
  }

  #build({ id, name }: BankRecord): void {
    this.#banks.set(id, questionBank(id, name, this.questionsOf(id).map(exerciseOf)));
  }
}

const exercises = new WeakMap<QuestionRecord, BankExercise>();

function exerciseOf(record: QuestionRecord): BankExercise {
  const { id, bank, versions } = record;
  if (!exercises.has(record)) {
    const address = bank === null ? undefined : `/banks/${bank}/questions/${id}`;
    exercises.set(record, { ...questionExercise(id, versions), address });
  }
  return exercises.get(record)!;
}

function checkEach(drafts: readonly Question[]): Question[] {
  return drafts.map((draft, at) => {
    try {
      return checkQuestion(draft);
    } catch (cause) {
      if (drafts.length === 1 || !(cause instanceof InputError)) throw cause;
      throw new InputError(`Question ${at + 1}: ${cause.message}`, { cause });
    }
  });
}
