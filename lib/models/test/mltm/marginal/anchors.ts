import type { QMatrix } from "../../../../attempts/types.ts";
import { positionsIn } from "../../../../attempts/views/records.ts";
import { type Notice, notice } from "../../../../notices/notice.ts";
import { InputError } from "../../../../text/errors.ts";
import { say, sentences, skillList } from "../../../../text/message.ts";
import { counted, listed } from "../../../../text/wording.ts";
import { isNeed, itemAt, linksWhere } from "../links.ts";
import type { MltmModel } from "../model.ts";
import { type Anchors, type Gates, gatesFromQ } from "./start.ts";

/** The items that `itemIds` shares with an earlier model, and gates for the others. */
export function anchorTo(
  earlier: MltmModel,
  itemIds: readonly string[],
  q?: QMatrix,
): { anchors: Anchors; gates: Gates; notices: Notice[] } {
  const shared = Array.from(positionsIn(earlier.responses.itemIds, itemIds).entries())
    .filter(([, position]) => position >= 0);
  if (shared.length === 0) {
    throw new InputError(
      `The anchor model shares no item with these answers. It has ${
        listed(earlier.responses.itemIds)
      }; ` +
        `the answers have ${listed(itemIds)}.`,
    );
  }
  const items = new Map(shared.map(([item, position]) => [item, itemAt(earlier.items, position)]));
  const held = new Set(
    [...items.values()].flatMap(({ links }) => linksWhere(links, isNeed).map(({ skill }) => skill)),
  );
  const loose = earlier.skills.filter((_, skill) => !held.has(skill));
  const text = sentences(
    say`No anchor item needs ${counted(loose.length, "skill")} (${skillList(loose)}),`,
    "so scores there may not share the earlier scale.",
  );
  return {
    anchors: { population: earlier.population, items },
    gates: q
      ? gatesInOrderOf(earlier.skills, q)
      : undecidedGates(itemIds.length, earlier.skills.length),
    notices: loose.length > 0
      ? [notice("unanchored-skills", "warning", text, { skills: loose })]
      : [],
  };
}

function gatesInOrderOf(skills: readonly string[], q: QMatrix): Gates {
  const positions = positionsIn(skills, q.skills);
  const strangers = q.skills.filter((_, skill) => positions[skill] < 0);
  if (strangers.length > 0) {
    throw new InputError(
      `The Q-matrix has skills that the anchor model lacks: ${listed(strangers)}. It has ${
        listed(skills)
      }.`,
    );
  }
  return gatesFromQ({
    needs: q.needs.map((needs) => needs.map((skill) => positions[skill]).sort((a, b) => a - b)),
  });
}

/** The anchors already say what each skill is, so new items can find theirs from an even start. */
function undecidedGates(items: number, skills: number): Gates {
  const gate = skills === 1 ? 1 : Math.min(0.5, 2 / skills);
  return Array(items).fill(Array.from({ length: skills }, (_, skill) => ({ skill, gate })));
}
