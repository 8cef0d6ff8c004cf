// Questions about students' posteriors, answered from a grid where one will do and else from draws.
import { addScaled } from "../math/draws";
import { Grid } from "./grid";
import {
  gridChance,
  gridLeftOutChance,
  gridMoments,
  GridPosterior,
  weighNodes,
} from "./grid-posterior";
import { Answers, Bank } from "./likelihood";
import {
  chancesOn,
  drawMoments,
  drawPosterior,
  leftOutChance,
  meanChance,
  Sampler,
} from "./posterior";

/** What one thread needs, and the last student's posterior. */
@unmanaged
export class Scorer {
  sampler: Sampler;
  populations: usize; // [populations][Bank, Grid or 0]
  /** With room for the largest grid. */
  posterior: GridPosterior;
  /** The last student's grid, or null. */
  grid: Grid | null;
  /** The steps that the last student's chains kept, or 0 if they have not run. */
  kept: u32;
}

/** Finds a student's posterior within one of the populations. */
export function findPosterior(
  scorer: Scorer,
  answers: Answers,
  student: u32,
  population: u32,
): void {
  scorer.sampler.bank = load<Bank>(scorer.populations + population * 8);
  const grid = load<Grid | null>(scorer.populations + population * 8, 4);
  scorer.grid = grid !== null && weighNodes(scorer.posterior, grid, answers, student) ? grid : null;
  scorer.kept = 0;
  if (scorer.grid === null) keptDraws(scorer, answers, student);
}

/** Runs the last student's chains unless they have run, and returns the steps that they kept. */
export function keptDraws(scorer: Scorer, answers: Answers, student: u32): u32 {
  if (scorer.kept == 0) scorer.kept = drawPosterior(scorer.sampler, answers, student);
  return scorer.kept;
}

export function scorerMoments(scorer: Scorer, moments: usize): void {
  const grid = scorer.grid;
  const bank = scorer.sampler.bank;
  if (grid) gridMoments(scorer.posterior, grid, bank.skills, moments);
  else drawMoments(bank, scorer.sampler.draws, scorer.kept, moments);
}

export function scorerChance(scorer: Scorer, item: u32): f64 {
  const grid = scorer.grid;
  if (grid) return gridChance(scorer.posterior, grid, item);
  return meanChance(scorer.sampler.bank, item, scorer.sampler.draws, scorer.kept);
}

export function scorerLeftOutChance(scorer: Scorer, item: u32, right: bool, weight: f32): f32 {
  const grid = scorer.grid;
  if (grid) return gridLeftOutChance(scorer.posterior, grid, item, right, weight);
  return leftOutChance(chancesOn(scorer.sampler, item, scorer.kept), scorer.kept, right, weight);
}

/** Adds `weight` · P(correct) on an item to `totals`, v128 [kept]. The chains must have run. */
export function scorerAddChances(scorer: Scorer, item: u32, weight: f32, totals: usize): void {
  addScaled(totals, chancesOn(scorer.sampler, item, scorer.kept), scorer.kept, weight);
}

/**
 * Takes students [first, end) of `answers`, whose `populations` are u32 [students]. Unless their addresses
 * are 0, it writes f32 [students][skills][4] to `moments`, and P(correct) for each cell of `asked` to `chances`.
 */
export function scoreStudents(
  scorer: Scorer,
  answers: Answers,
  populations: usize,
  first: u32,
  end: u32,
  moments: usize,
  chances: usize,
  asked: Answers,
): void {
  for (let student = first; student < end; student++) {
    findPosterior(scorer, answers, student, load<u32>(populations + student * 4));
    if (moments) scorerMoments(scorer, moments + student * scorer.sampler.bank.skills * 16);
    if (!chances) continue;
    const last = load<u32>(asked.firstCell + student * 4, 4);
    for (let at = load<u32>(asked.firstCell + student * 4); at < last; at++) {
      store<f32>(chances + at * 4, <f32>scorerChance(scorer, load<u32>(asked.cells + at * 4) >> 8));
    }
  }
}
