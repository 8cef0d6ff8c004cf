// What to tell of neighbouring items that go together, where nobody said that they share a passage.
import { type Notice, notice } from "../../notices/notice.ts";
import { say, setting } from "../../text/message.ts";
import { counted, listed } from "../../text/wording.ts";
import type { Neighbours } from "../model.ts";

/** The id of the bundle that a run makes. */
export function runName(itemIds: readonly string[]): string {
  return `${itemIds[0]} to ${itemIds.at(-1)}`;
}

export function neighbourNotice(
  { runs, mayBeChance, oneSkillReliability: reliability }: Neighbours,
): Notice<"dependent-items"> {
  const names = listed(runs.map(runName));
  const text = reliability === undefined
    ? say`Neighbouring items ${
      mayBeChance ? "may " : ""
    }go together more than skill explains, as on a shared passage or topic: ${names}. ${
      runs.length > 1 ? "Each run is" : "They are"
    } fitted as a bundle, so intervals and reliability allow for it.`
    : say`The skills that were found are runs of neighbouring items (${names}), and the answers cannot tell topics from passages. If they are topics, this model stands. If they are passages, the test has one skill with a reliability of ${
      reliability.toFixed(2)
    }: fit it again with the ${counted(runs.length, "run")} in the table "bundles" as ${
      setting("bundles")
    }.`;
  return notice("dependent-items", reliability === undefined ? "info" : "warning", text, {
    items: runs.flat(),
    certainty: mayBeChance ? "possible" : "firm",
  });
}
