// With A the chance, from a student's other answers, that they have all an item's skills, the answer
// is right with p = guess · (1 − A) + (1 − slip) · A, and brings the information ∇p ∇pᵀ / (p − p²).
import { trainingRecords } from "../records.ts";
import { DINA } from "./family.ts";
import type { DinaModel } from "./model.ts";

/** Its methods are those of `ItemErrors`. */
export class DinaErrors {
  /** For each item: guess with guess, guess with slip, and slip with slip. */
  readonly #information: number[][];
  #added = 0;

  constructor(private readonly model: DinaModel) {
    this.#information = model.responses.itemIds.map(() => [0, 0, 0]);
  }

  wants(): boolean {
    return !this.model.steps;
  }

  add(student: number): void {
    if (!this.wants()) return;
    const { guess, slip } = this.model;
    const { firstResponse, item, correct, weight } = trainingRecords(this.model);
    this.#added++;
    for (let at = firstResponse[student]; at < firstResponse[student + 1]; at++) {
      const [own, share] = [item[at], weight?.[at] ?? 1];
      const chance = DINA.posterior(this.model).leftOutChance(own, correct[at], share);
      const able = (chance - guess[own]) / (1 - guess[own] - slip[own]);
      [(1 - able) ** 2, -able * (1 - able), able ** 2].forEach((product, cell) =>
        this.#information[own][cell] += share * product / (chance * (1 - chance))
      );
    }
  }

  ofDifficulties(): Map<number, number> {
    return new Map();
  }

  ofParameters(item: number): { guess?: number; slip?: number } {
    const scale = this.model.responses.studentIds.length / this.#added;
    const [guess, both, slip] = this.#information[item].map((value) => scale * value);
    const determinant = guess * slip - both * both;
    if (!(determinant > 0)) return {};
    return { guess: Math.sqrt(slip / determinant), slip: Math.sqrt(guess / determinant) };
  }
}
