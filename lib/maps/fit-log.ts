// Fits a practice log on the best map that held-out students confirm: found, picked or mended.
import type { Attempts, QMatrix } from "../attempts/types.ts";
import { matchQMatrix } from "../models/expert-q.ts";
import type { FitOptions } from "../models/fit-options.ts";
import { clearlyBeats } from "../models/held-out/compare.ts";
import { trainingLog } from "../models/learning/sequences.ts";
import type { MapRecord, RankedMap } from "../models/map-record.ts";
import type { JudgedAnswers, SkillModel } from "../models/model.ts";
import { InputError } from "../text/errors.ts";
import { counted } from "../text/wording.ts";
import { changed, changedQ, itemsBySkill, mapOf, oneSkill, type SkillMap } from "./changes.ts";
import { confirmedChanges } from "./check.ts";
import { type Candidate, Finder, typicalItems } from "./find.ts";
import { Fits } from "./fits.ts";
import { foundNames, namedChanges, unusedName, wordsOf } from "./name.ts";
import { drawSample, hasEnoughStudents } from "./sample.ts";
import { Search } from "./search.ts";
import { lossGain, meanLoss } from "./trial.ts";
import { changesByWording } from "./wording.ts";

export const UNPLACED = "Unplaced";

export interface MapOptions extends FitOptions {
  /** `tracing`: maps to choose among, such as a DataShop file's KC models. */
  readonly maps?: readonly { readonly name: string; readonly q: QMatrix }[];
}

/** `q` is absent where the answers' own skills stand. */
interface Choice extends MapRecord {
  readonly q?: QMatrix;
  /** On the confirming students. */
  readonly loss?: JudgedAnswers;
}

export function namesSkills({ skillSets }: Attempts): boolean {
  return skillSets?.some(({ length }) => length > 0) ?? false;
}

export async function fitLog(attempts: Attempts, options: MapOptions): Promise<SkillModel> {
  const { skills, maps, refine } = options;
  const given = options.q && matchQMatrix(options.q, attempts.itemIds, attempts).q;
  const count = !given && typeof skills === "number" ? skills : undefined;
  const mapping = new Mapping(attempts, options, given);
  const { one, fits } = mapping;

  let choice: Choice = { q: given };
  if (count === 1) return fits.last(attempts, one);
  if (count) choice = await mapping.found(count);
  else if (!given && maps && maps.length > 1) choice = await mapping.picked(maps);
  else if (!given && !namesSkills(attempts)) choice = await mapping.found();
  const first = choice.q;
  if (refine && !choice.found) choice = { ...choice, ...await mapping.mended(choice) };

  const { q, loss: _, ...record } = choice;
  const isMended = record.mending?.isApplied;
  const isCompared = isMended || (q !== one && (record.found || record.ranking));
  const rival = isCompared &&
    await fits.fit("fitting what it is judged against", attempts, isMended ? first : one);
  const isPlain = q === one && !namesSkills(attempts);
  const model = await fits.last(attempts, q === given ? options.q : isPlain ? undefined : q);
  const [before, after] = [rival && rival.training.judged, model.training.judged];
  const judged = before && after && { ...lossGain(before, after), logLoss: meanLoss(after) };
  return { ...model, map: { ...record, ...judged && { judged } } };
}

class Mapping {
  readonly fits: Fits;
  readonly one: QMatrix;
  readonly #own: QMatrix;
  readonly #seed: number;
  readonly #canJudge: boolean;
  readonly #search: () => Search;
  readonly #words: string[][];
  #oneLoss?: JudgedAnswers;

  constructor(attempts: Attempts, options: MapOptions, given?: QMatrix) {
    const { itemIds } = attempts;
    const { responses, log } = trainingLog(attempts, given);
    const needs = Array.from(log.usualSet, (set) => log.skillSets[set]);
    this.#own = { itemIds, skills: responses.skillIds!, needs };
    this.one = { itemIds, skills: ["Overall"], needs: oneSkill(itemIds.length).needs };
    this.#seed = options.seed ?? 1;
    const sample = drawSample(responses, this.#seed, log.skills);
    this.#canJudge = hasEnoughStudents(sample);
    this.fits = new Fits(responses, sample, options);
    let search: Search | undefined;
    this.#search = () => search ??= new Search(responses, sample);
    this.#words = wordsOf(itemIds, options.wording);
  }

  async found(count?: number): Promise<Choice> {
    const none = { q: this.one, found: { basis: [], unplaced: [], byWording: [], typical: [] } };
    if (!this.#canJudge && !count) return { ...none, found: { ...none.found, isTooFew: true } };
    const finder = new Finder(this.#search(), this.#seed, count);
    const candidates = await this.fits.run("looking for skills", finder.candidates());
    if (count && candidates.length === 0) {
      throw new InputError(
        `These answers are too few to tell ${
          counted(count, "skill")
        } apart. Ask for fewer, or give a map.`,
      );
    }
    let best: { map: Candidate; loss?: JudgedAnswers } | undefined;
    for (const map of candidates) {
      const loss = this.#canJudge
        ? await this.fits.loss(`the map from ${map.basis.join(" and ")}`, this.#named(map))
        : undefined;
      if (!best || loss && meanLoss(loss) < meanLoss(best.loss!)) best = { map, loss };
    }
    if (!best || !count && !clearlyBeats(best.loss!, await this.#lossOfOne())) {
      return { ...none, found: { ...none.found, range: finder.range() } };
    }

    const map = await this.fits.run("placing the items", finder.completed(best.map));
    const placed = changesByWording(map, this.#words).filter(({ kind }) => kind === "place");
    const q = this.#named(changed(map, placed), count);
    const found = {
      basis: map.basis,
      ...!count && { range: finder.range(best.map, map.skills, q.skills.length) },
      unplaced: map.needs.flatMap(({ length }, item) => length === 0 ? item : []),
      byWording: placed.map(({ items }) => items[0]),
      typical: typicalItems(this.#search(), map, !map.basis.includes("order")),
    };
    return { q, found, loss: best.loss };
  }

  /** The best of a file's maps. One skill or a found map must be clearly better, as theirs have names. */
  async picked(maps: NonNullable<MapOptions["maps"]>): Promise<Choice> {
    const all: (Choice & { name: string; q: QMatrix; items: number })[] = [];
    for (const { name, q } of maps) {
      const { skills, needs } = inOrderOf(q, this.one.itemIds);
      const filled = this.#filled({ skills: skills.length, needs }, skills);
      const items = needs.filter(({ length }) => length > 0).length;
      all.push({
        name,
        q: filled,
        items,
        loss: this.#canJudge ? await this.fits.loss(name, filled) : undefined,
      });
    }
    const byLoss = (a: Choice, b: Choice): number => meanLoss(a.loss!) - meanLoss(b.loss!);
    const isNamed = ({ q }: { q: QMatrix }): number => Number(q.skills.length > 1);
    let [taken] = all.sort(
      this.#canJudge ? byLoss : (a, b) => isNamed(b) - isNamed(a) || b.items - a.items,
    );
    if (this.#canJudge) {
      const [found, items] = [await this.found(), this.one.itemIds.length];
      const none = { name: "One skill", q: this.one, items, loss: await this.#lossOfOne() };
      const others = found.q === this.one ? [none] : [none, {
        ...found,
        name: "The found map",
        q: found.q!,
        items: items - found.found!.unplaced.length,
      }];
      for (const other of others) if (clearlyBeats(other.loss!, taken.loss!)) taken = other;
      all.push(...others);
      all.sort(byLoss);
    }
    const ranking = all.map((map): RankedMap => ({
      name: map.name,
      skills: map.q.skills.length,
      items: map.items,
      ...map.loss && { logLoss: meanLoss(map.loss), error: lossGain(map.loss, all[0].loss!).error },
      isTaken: map === taken,
    }));
    return { q: taken.q, loss: taken.loss, ...taken.found && { found: taken.found }, ranking };
  }

  /** The changes are made together or not at all, as the tracer confirms them. */
  async mended({ q, loss }: Choice): Promise<Choice> {
    const given = q ?? this.#own;
    const changes = this.#canJudge
      ? await this.fits.run(
        "checking the map",
        confirmedChanges(this.#search(), mapOf(given), this.#seed),
      )
      : [];
    const list = namedChanges(given, changes, this.#words);
    const mended = changedQ(given.itemIds, list, changes);
    const isApplied = changes.length > 0 && clearlyBeats(
      await this.fits.loss("the mended map", mended),
      loss ?? await this.fits.loss("the given map", q),
    );
    return {
      q: isApplied ? mended : q,
      mending: { ...list, isApplied, isTooFew: !this.#canJudge },
    };
  }

  async #lossOfOne(): Promise<JudgedAnswers> {
    return this.#oneLoss ??= await this.fits.loss("one skill", this.one);
  }

  /** A `count` leaves no room for a skill of unplaced items, so they join the largest. */
  #named(map: SkillMap, count?: number): QMatrix {
    const sizes = itemsBySkill(map).map(({ length }) => length);
    const rest = count && sizes.indexOf(Math.max(...sizes));
    return this.#filled(map, foundNames(map, this.#words), rest);
  }

  #filled(map: SkillMap, names: readonly string[], rest = map.skills): QMatrix {
    const needs = map.needs.map((own) => own.length > 0 ? own : [rest]);
    return changedQ(
      this.one.itemIds,
      { skills: [...names, unusedName(UNPLACED, names)], needs },
      [],
    );
  }
}

function inOrderOf({ itemIds, skills, needs }: QMatrix, order: readonly string[]): QMatrix {
  const rows = new Map(itemIds.map((id, at) => [id, needs[at]]));
  return { itemIds: order, skills, needs: order.map((id) => rows.get(id) ?? []) };
}
