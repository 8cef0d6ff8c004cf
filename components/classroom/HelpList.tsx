import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ClassSummary } from "../../lib/classroom/summary.ts";
import { LearnerLink } from "./LearnerLink.tsx";

const MOST_SHOWN = 4;

export function HelpList(
  { help: needy, totals }: Pick<ClassSummary, "help" | "totals">,
): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const others = totals.needHelp - MOST_SHOWN;
  const calm = totals.active > 0
    ? "Nobody is stuck."
    : "Nobody has answered in the last ten minutes.";
  return (
    <section class={needy.length > 0 ? "card stack help urgent" : "card stack help"}>
      <h2>Needs help now</h2>
      {needy.length === 0 ? <p class="muted">{calm}</p> : (
        <ul class="rows">
          {needy.slice(0, showsAll ? undefined : MOST_SHOWN).map((learner) => (
            <li key={learner.id}>
              <strong>
                <LearnerLink {...learner} />
              </strong>
              <small>{advice(learner)}</small>
            </li>
          ))}
        </ul>
      )}
      {showsAll && totals.needHelp > needy.length && (
        <small>These are the {needy.length} most pressing. The tables below flag the others.</small>
      )}
      {others > 0 && (
        <p>
          <button
            type="button"
            class="small"
            aria-expanded={showsAll}
            onClick={() => setShowsAll(!showsAll)}
          >
            {showsAll ? "Show fewer" : `And ${others} more`}
          </button>
        </p>
      )}
    </section>
  );
}

function advice({ need, weakest }: ClassSummary["help"][number]): string {
  const { reason, habit } = need!;
  if (habit) return `${reason}. More than once: ${habit}.`;
  if (weakest === null) return `${reason}.`;
  return `${reason}. Weakest skill: ${weakest}.`;
}
