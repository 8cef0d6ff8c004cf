import type { Responses } from "../../../attempts/types.ts";
import { MOST_SKILLS } from "../../../settings/fitting.ts";
import { sum } from "../../../statistics/moments.ts";
import { InputError } from "../../../text/errors.ts";
import { counted } from "../../../text/wording.ts";
import { MOST_ITEMS } from "../../../wasm/bank.ts";
import { gibibytes, MEMORY_LIMIT_BYTES } from "../../../wasm/core.ts";
import { JointKernel } from "../../../wasm/joint.ts";
import { MarginalKernel } from "../../../wasm/marginal.ts";
import { type FitOptions } from "../../fit-options.ts";

interface Size extends Record<"students" | "items" | "skills" | "links" | "answers", number> {
  readonly weighted: boolean;
}

/** The bytes that an estimator takes in the core. */
type Footprint = (size: Size) => number;

export const marginalFootprint: Footprint = (size) => MarginalKernel.bytesNeeded(size);
export const jointFootprint: Footprint = ({ students, items, skills, answers }) =>
  JointKernel.bytesNeeded(students, items, skills, answers);

/** Of a fit with this many skills, and this share of the students. */
function sizeOf(responses: Responses, { q }: FitOptions, skills: number, share = 1): Size {
  const items = responses.itemIds.length;
  return {
    students: responses.studentIds.length * share,
    items,
    skills,
    links: q ? sum(q.needs.map((needs) => needs.length)) : items * skills,
    answers: responses.correct.length * share,
    weighted: responses.weight !== undefined,
  };
}

export function mostSkillsThatFit(
  responses: Responses,
  options: FitOptions,
  footprint = marginalFootprint,
): number {
  let skills = MOST_SKILLS;
  while (skills > 0 && footprint(sizeOf(responses, options, skills)) > MEMORY_LIMIT_BYTES) skills--;
  return skills;
}

/** Refuses a job that WebAssembly's memory cannot hold, and says what it could. */
export function checkCapacity(
  responses: Responses,
  options: FitOptions,
  footprint: Footprint,
  defaultSkills: number,
): void {
  const asked = typeof options.skills === "number" ? options.skills : defaultSkills;
  const skills = (options.q ?? options.anchor)?.skills.length ?? asked;
  if (skills > MOST_SKILLS) {
    throw new InputError(
      `The Q-matrix has ${skills} skills, and the limit is ${MOST_SKILLS}. Merge some.`,
    );
  }
  if (responses.itemIds.length > MOST_ITEMS) {
    throw new InputError(
      `There are ${responses.itemIds.length} items, and the limit is ${MOST_ITEMS}.`,
    );
  }
  const needed = footprint(sizeOf(responses, options, skills));
  if (needed <= MEMORY_LIMIT_BYTES) return;

  const remedies = [];
  const fewer = mostSkillsThatFit(responses, options, footprint);
  if (fewer > 0) remedies.push(`at most ${counted(fewer, "skill")}`);
  const forItems = footprint(sizeOf(responses, options, skills, 0));
  const share = (MEMORY_LIMIT_BYTES - forItems) / (needed - forItems);
  const students = Math.floor(share * responses.studentIds.length);
  if (students > 0) remedies.push(`about ${counted(students, "student")}`);
  throw new InputError(
    `Fitting ${counted(skills, "skill")} to ${
      counted(responses.correct.length, "response")
    } from ` +
      `${counted(responses.studentIds.length, "student")} needs ${
        gibibytes(needed)
      } of WebAssembly ` +
      `memory, and the limit is 4 GiB. It would fit with ${
        remedies.join(", or with ") || "fewer items"
      }.`,
  );
}
