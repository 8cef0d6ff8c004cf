export { InputError } from "./errors.ts";
export type { Pairs, QMatrix, Responses } from "./responses/types.ts";
export type { SkillModel } from "./skills/model.ts";
