export { InputError } from "./errors.ts";
export type { Pairs, QMatrix, Responses } from "./responses/types.ts";
export type { SkillModel } from "./skills/model.ts";
export { pairsFrom, responsesFrom } from "./responses/from-rows.ts";
export { readPairs } from "./responses/read-pairs.ts";
export { readQMatrix } from "./responses/read-q-matrix.ts";
export { readResponses } from "./responses/read-responses.ts";
export type { ReadResult } from "./responses/reading.ts";
export type { ReadOptions } from "./responses/settings.ts";
