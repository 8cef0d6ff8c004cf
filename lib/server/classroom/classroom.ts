import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { underMendedKey } from "../../classroom/history.ts";
import { mapInSlices } from "../../classroom/slices.ts";
import { checkWhole, InputError } from "../../text/errors.ts";
import { listed, quoted } from "../../text/wording.ts";
import { Banks, BUILT_IN_BANKS } from "../banks/banks.ts";
import type { Prepared } from "../banks/prepare.ts";
import { Refusal } from "../http.ts";
import type { JobQueue } from "../jobs/queue.ts";
import type { Runs } from "../runs/runs.ts";
import { hashSecret, randomSecret } from "../secrets.ts";
import { AttemptStore } from "../store/attempts.ts";
import { Backups } from "../store/backup.ts";
import type { QuestionRecord } from "../store/banks.ts";
import { type ClassRecord, ClassStore, type LearnerRecord } from "../store/classes.ts";
import { CodeChanges } from "../store/code-changes.ts";
import { purgeLog } from "../store/database.ts";
import { Flusher, syncLog } from "../store/flusher.ts";
import type { Uploads } from "../store/uploads.ts";
import { Codes } from "./codes.ts";
import { GuessLimit } from "./guess-limit.ts";
import { LONGEST_CLASS_NAME, LONGEST_LEARNER_NAME, readName } from "./names.ts";
import { Practice } from "./practice.ts";
import { Class, Learner } from "./roster.ts";

const MOST_LEARNERS = 1000;
const MOST_BANKS = 5;

interface Dependencies {
  readonly database: DatabaseSync;
  readonly databasePath: string;
  readonly uploads: Uploads;
  readonly runs: Runs;
  readonly queue: JobQueue;
}

export type ClassChanges = Partial<
  Pick<ClassRecord, "name" | "open" | "banks"> & Pick<Class, "lessons">
>;

/** How many answers an edit has marked otherwise. */
export interface Remarked {
  readonly nowRight: number;
  readonly nowWrong: number;
}

/** Every class on this server, and who is in it. */
export class Classroom {
  readonly store: ClassStore;
  readonly attempts: AttemptStore;
  readonly practice: Practice;
  readonly banks: Banks;
  readonly codes: Codes;
  readonly codeChanges: CodeChanges;
  readonly backups: Backups;
  readonly flusher: Flusher;
  readonly guesses = new GuessLimit();
  readonly #classes = new Map<string, Class>();
  readonly #learnersByCodeHash = new Map<string, Learner>();

  constructor(private readonly services: Dependencies) {
    const { database, databasePath } = services;
    this.store = new ClassStore(database);
    this.attempts = new AttemptStore(database);
    this.flusher = new Flusher(() => syncLog(databasePath));
    this.practice = new Practice(database, this.attempts, this.flusher);
    this.banks = new Banks(database, (bank) => {
      for (const group of this.practising(bank)) group.noteNewBanks();
    });
    this.codes = new Codes(dirname(databasePath));
    this.codeChanges = new CodeChanges(dirname(databasePath));
    // The database may be a backup that was put there by hand.
    this.codeChanges.applyTo(database);
    this.backups = new Backups(databasePath);
    for (const { lessons, ...record } of this.store.classes()) {
      const taught = lessons === null ? record.taught : this.#firstSections(record.banks, lessons);
      if (lessons !== null) this.store.saveClass({ ...record, taught });
      this.#open({ ...record, taught });
    }
    for (const record of this.store.learners()) this.#addLearner(record);
  }

  /** Does in the background what an earlier release, or a crash, left undone. */
  catchUp(queue: JobQueue): Promise<void> {
    return this.#eraseRemains().then(() => this.banks.typesetMissing(queue)).catch((error) => {
      if (this.services.database.isOpen) console.error("The banks could not be tidied.", error);
    });
  }

  /** Newest first. */
  list(): Class[] {
    return [...this.#classes.values()].reverse();
  }

  practising(bank: string): Class[] {
    return this.list().filter(({ record }) => record.banks.includes(bank));
  }

  get(id: string): Class {
    const found = this.#classes.get(id);
    if (found) return found;
    throw new Refusal(404, `There is no class ${quoted(id)}. It may have been deleted.`);
  }

  learner(classId: string, id: string): Learner {
    const found = this.get(classId).learners.get(Number(id));
    if (found) return found;
    throw new Refusal(404, `This class has no learner ${quoted(id)}. They may have been deleted.`);
  }

  create(
    name: unknown,
    { simulated = false, banks = BUILT_IN_BANKS.map(({ id }) => id) } = {},
  ): Class {
    const record = {
      id: randomSecret(6),
      name: readName(name, LONGEST_CLASS_NAME),
      createdAt: Date.now(),
      simulated,
      open: !simulated,
      codeNumber: 0,
      taught: null,
      banks: this.#pick(banks),
    };
    this.store.saveClass(record);
    return this.#open(record);
  }

  /** Other banks have other sections, so with them `lessons` is null unless it is given. */
  change(group: Class, { lessons, ...changes }: ClassChanges): void {
    const banks = this.#pick(changes.banks ?? group.record.banks);
    const hasNewBanks = banks.join() !== group.record.banks.join();
    const record = { ...group.record, ...changes, banks };
    record.name = readName(record.name, LONGEST_CLASS_NAME);
    if (lessons !== undefined || hasNewBanks) {
      const sections = hasNewBanks
        ? this.#firstSections(banks)
        : group.curriculum.syllabus.map(({ id }) => id);
      checkWhole("lessons", lessons ?? undefined, 1, sections.length);
      record.taught = lessons ? sections.slice(0, lessons) : null;
    }
    this.store.saveClass(record);
    group.record = record;
    if (hasNewBanks) group.noteNewBanks();
  }

  replaceCode(group: Class): void {
    const record = { ...group.record, codeNumber: group.record.codeNumber + 1 };
    this.store.saveClass(record);
    group.record = record;
    this.codeChanges.note("class", record.id, record.codeNumber);
  }

  /** Nobody can join a simulated class, so it has no code. */
  codeOf({ record }: Class): string | null {
    return record.simulated ? null : this.codes.classCode(record.id, record.codeNumber);
  }

  classWithCode(code: string): Class | undefined {
    return this.list().find((group) => this.codeOf(group) === code);
  }

  learnerWithCode(code: string): Learner | undefined {
    return this.#learnersByCodeHash.get(hashSecret(code));
  }

  addLearner(group: Class, typedName: unknown, code: string): Learner {
    const name = this.#freeName(group, typedName);
    if (group.learners.size >= MOST_LEARNERS) {
      throw new Refusal(409, `This class is full: it has ${MOST_LEARNERS} learners.`);
    }
    const classId = group.record.id;
    return this.#addLearner(this.store.addLearner({ classId, name, codeHash: hashSecret(code) }));
  }

  rename(learner: Learner, typedName: unknown): void {
    const name = this.#freeName(learner.group, typedName, learner);
    this.#save(learner, { ...learner.record, name });
  }

  /** Returns the new code. The old one stops working, on every device. */
  resetCode(learner: Learner): string {
    const code = this.codes.privateCode();
    const [old, codeHash] = [learner.record.codeHash, hashSecret(code)];
    this.#save(learner, { ...learner.record, codeHash });
    this.codeChanges.note("learner", old, codeHash);
    return code;
  }

  async removeLearner(learner: Learner): Promise<void> {
    await this.#erase([learner]);
    learner.group.model.refit();
    await this.#eraseRemains();
  }

  async removeClass(group: Class): Promise<void> {
    // Others may join while the learners are erased.
    while (group.learners.size > 0) await this.#erase([...group.learners.values()]);
    this.store.removeClass(group.record.id);
    this.#classes.delete(group.record.id);
    group.model.close();
    await this.#eraseRemains();
  }

  editQuestion(
    bank: string,
    id: string,
    edit: Prepared,
  ): { record: QuestionRecord; remarked: Remarked } {
    const before = this.banks.exercise(id);
    const record = this.banks.edit(this.banks.own(bank), id, edit);
    const remarked = { nowRight: 0, nowWrong: 0 };
    for (const answer of this.attempts.answersTo(id)) {
      const [was, is] = [before, this.banks.exercise(id)].map((one) =>
        underMendedKey(answer, one).correct
      );
      if (was !== is) remarked[is ? "nowRight" : "nowWrong"] += answer.count;
    }
    if (remarked.nowRight + remarked.nowWrong > 0) {
      for (const { model } of this.practising(bank)) model.noteRemarking();
    }
    return { record, remarked };
  }

  async removeQuestion(bank: string, id: string): Promise<void> {
    this.banks.removeQuestion(this.banks.own(bank), id);
    await this.#eraseRemains();
  }

  async removeBank(id: string): Promise<void> {
    const users = this.practising(id).map(({ record }) => record.name);
    const bank = this.banks.own(id);
    if (users.length > 0) {
      const advice = "Change that in the class's settings first.";
      throw new Refusal(409, `It is practised by ${listed(users)}. ${advice}`);
    }
    this.banks.remove(bank);
    await this.#eraseRemains();
  }

  close(): void {
    for (const { model } of this.#classes.values()) model.close();
  }

  /** Copies go first, so that a crash in between leaves none that nothing points to. */
  async #erase(learners: Learner[]): Promise<void> {
    await mapInSlices(learners, ({ id, group, record: { codeHash } }) => {
      const { runs, uploads } = this.store.copiesOf(id);
      for (const run of runs) this.services.runs.remove(run);
      for (const upload of uploads) this.services.uploads.removeIfUnused(upload);
      this.store.removeLearner(id);
      group.learners.delete(id);
      this.#learnersByCodeHash.delete(codeHash);
      this.codeChanges.noteRemoved(codeHash);
    });
  }

  /** The purge is not waited for, since a backup that is under way may put it off. */
  async #eraseRemains(): Promise<void> {
    await this.banks.eraseDeleted();
    purgeLog(this.services.database);
  }

  #firstSections(banks: readonly string[], count?: number): string[] {
    return banks.flatMap((id) => this.banks.get(id).sections).slice(0, count).map(({ id }) => id);
  }

  #freeName(group: Class, typed: unknown, holder?: Learner): string {
    const name = readName(typed, LONGEST_LEARNER_NAME);
    if (![undefined, holder].includes(group.learnerNamed(name))) {
      throw new Refusal(409, `This class has a “${name}” already. Add an initial.`);
    }
    return name;
  }

  #pick(ids: readonly string[]): string[] {
    const banks = [...new Set(ids)].map((id) => this.banks.get(id).id);
    if (banks.length > 0 && banks.length <= MOST_BANKS) return banks;
    throw new InputError(`Pick at least one bank to practise, and at most ${MOST_BANKS}.`);
  }

  #open(record: ClassRecord): Class {
    const group = new Class(record, this.banks, this.store, this.services.queue);
    this.#classes.set(record.id, group);
    return group;
  }

  #addLearner(record: LearnerRecord): Learner {
    const learner = new Learner(record, this.get(record.classId), this.attempts);
    learner.group.learners.set(record.id, learner);
    this.#learnersByCodeHash.set(record.codeHash, learner);
    return learner;
  }

  #save(learner: Learner, record: LearnerRecord): void {
    this.store.saveLearner(record);
    this.#learnersByCodeHash.delete(learner.record.codeHash);
    this.#learnersByCodeHash.set(record.codeHash, learner);
    learner.record = record;
  }
}
