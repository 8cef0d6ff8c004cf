import { fitMendingQ } from "./analysis/mend-q.ts";
import type { Attempts } from "./attempts/types.ts";
import { checkResponses } from "./attempts/views/records.ts";
import { fitLog, type MapOptions, namesSkills } from "./maps/fit-log.ts";
import { checkFitOptions } from "./models/fit-options.ts";
import { fit as fitOnMap } from "./models/fit.ts";
import type { SkillModel } from "./models/model.ts";
import { InputError } from "./text/errors.ts";
import { say, setting } from "./text/message.ts";

/**
 * Learns which skills each item needs and how strong each student is in each. `tracing` finds a skill
 * map for a log that has none, and `refine` mends the one that is given.
 *
 * The model keeps `responses`' arrays, so leave them unchanged afterwards.
 */
export async function fit(responses: Attempts, options: MapOptions = {}): Promise<SkillModel> {
  const { method, q, maps = [], skills, anchor, refine } = options;
  const isOpen = !q && (!namesSkills(responses) || typeof skills === "number" || maps.length > 1);
  const searches = refine || (method === "tracing" && !anchor && isOpen);
  if (!searches || responses.correct.length === 0) return await fitOnMap(responses, options);
  checkFitOptions(options);
  checkResponses(responses);
  if (anchor) {
    throw new InputError(
      say`An anchor fixes the skills, so ${setting("refine")} cannot change them.`,
    );
  }
  if (method === "tracing") return await fitLog(responses, options);
  if (q) return await fitMendingQ(responses, { ...options, q });
  throw new InputError(say`${setting("refine")} mends a Q-matrix. Give one with ${setting("q")}.`);
}
