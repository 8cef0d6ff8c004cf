import { findItem, findStudent } from "../models/lookup.ts";
import type { SkillModel } from "../models/model.ts";
import { itemEmbeddings } from "../models/items.ts";
import { checkWhole } from "../text/errors.ts";
import { sampled } from "./sampled.ts";

export interface Neighbour {
  readonly id: string;
  /** Euclidean, in the embedding. */
  readonly distance: number;
}

/** The students whose skill levels are most like this one's, nearest first. Of a large log it searches a sample. */
export function nearestStudents(model: SkillModel, student: string, count = 5): Neighbour[] {
  const among = sampled(model, [student]);
  const centre = findStudent(among, student);
  return nearest(among.students.estimate, among.responses.studentIds, centre, count);
}

/** The items that need the same skills as this one at the most similar levels, nearest first. */
export function nearestItems(model: SkillModel, item: string, count = 5): Neighbour[] {
  return nearest(itemEmbeddings(model), model.responses.itemIds, findItem(model, item), count);
}

function nearest(
  embeddings: Float32Array,
  ids: readonly string[],
  centre: number,
  count: number,
): Neighbour[] {
  checkWhole("The count", count, 1);
  const width = embeddings.length / ids.length;
  const squares = new Float64Array(ids.length);
  for (let row = 0; row < ids.length; row++) {
    for (let k = 0; k < width; k++) {
      squares[row] += (embeddings[row * width + k] - embeddings[centre * width + k]) ** 2;
    }
  }
  const furthest = squares.toSorted()[Math.min(count, ids.length - 1)];
  return [...ids.keys()]
    .filter((row) => row !== centre && squares[row] <= furthest)
    .sort((a, b) => squares[a] - squares[b])
    .slice(0, count)
    .map((row) => ({ id: ids[row], distance: Math.sqrt(squares[row]) }));
}
