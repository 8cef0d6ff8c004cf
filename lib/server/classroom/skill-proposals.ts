import { setTimeout as sleep } from "node:timers/promises";
import type { BankExercise } from "../../banks/bank.ts";
import type { History } from "../../classroom/history.ts";
import { proposedSkills, type TaggedClass, taggedClass } from "../../classroom/skill-tags.ts";
import type { Notice } from "../../notices/notice.ts";
import { sum } from "../../statistics/moments.ts";
import type { JobQueue } from "../jobs/queue.ts";

/** A dashboard asks every few seconds, so a class is searched again once its answers grow so much. */
const GROWTH = 1.25;
/** A class this small takes less time to search than a process takes to start. */
const SMALL = { characters: 20_000, answers: 2000 };
/** A dashboard waits this long for a search, and then shows the last one's results. */
const PATIENCE_MS = 2000;

/** The skills that are proposed for a class's questions. An edit to one withdraws its proposal. */
export class SkillProposals {
  #found = new Map<BankExercise, Notice>();
  #searched?: { exercises: readonly BankExercise[]; answers: number };
  #running?: Promise<void>;

  constructor(private readonly queue: JobQueue) {}

  async of(histories: readonly History[]): Promise<ReadonlyMap<BankExercise, Notice>> {
    const curriculum = histories[0]?.curriculum;
    if (!curriculum?.hasFixed) return this.#found;
    const { exercises } = curriculum;
    const answers = sum(histories.map(({ evidence }) => evidence.length));
    const last = this.#searched?.exercises === exercises ? this.#searched.answers : undefined;
    const isCurrent = last !== undefined && answers >= last && answers <= GROWTH * last;
    if (isCurrent || this.#running) return this.#found;
    this.#searched = { exercises, answers };
    this.#running = taggedClass(histories).then((group) => this.#search(group, exercises)).catch(
      (error) => {
        if (error.name !== "AbortError") console.error("No skills could be proposed.", error);
      },
    ).finally(() => this.#running = undefined);
    await Promise.race([this.#running, sleep(PATIENCE_MS)]);
    return this.#found;
  }

  async #search(group: TaggedClass, exercises: readonly BankExercise[]): Promise<void> {
    const isSmall = group.wordings.join().length <= SMALL.characters &&
      group.responses.item.length <= SMALL.answers;
    const found = isSmall ? proposedSkills(group) : await this.queue.run("tags", () => group);
    this.#found = new Map(Array.from(found, ([item, notice]) => [exercises[item], notice]));
  }
}
