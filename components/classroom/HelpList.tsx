import type { JSX } from "preact";
import type { LearnerRow } from "../../lib/classroom/summary.ts";
import { SKILLS } from "../../lib/course/skills.ts";
import { LearnerLink } from "./LearnerLink.tsx";

const MOST_SHOWN = 4;

export function HelpList({ learners }: { learners: readonly LearnerRow[] }): JSX.Element {
  const needy = learners.filter(({ need }) => need).sort((a, b) =>
    b.need!.urgency - a.need!.urgency
  );
  const others = needy.length - MOST_SHOWN;
  const calm = learners.some(({ active }) => active)
    ? "Nobody is stuck."
    : "Nobody has answered in the last ten minutes.";
  return (
    <section class={needy.length > 0 ? "card stack help urgent" : "card stack help"}>
      <h2>Needs help now</h2>
      {needy.length === 0 ? <p class="muted">{calm}</p> : (
        <ul class="rows">
          {needy.slice(0, MOST_SHOWN).map((learner) => (
            <li key={learner.id}>
              <strong>
                <LearnerLink {...learner} />
              </strong>
              <small>{advice(learner)}</small>
            </li>
          ))}
        </ul>
      )}
      {others > 0 && <small>And {others} more, flagged in the tables below.</small>}
    </section>
  );
}

function advice({ need, weakest }: LearnerRow): string {
  const { reason, habit } = need!;
  if (habit) return `${reason}. More than once: ${habit}.`;
  if (weakest === null) return `${reason}.`;
  return `${reason}. Weakest skill: ${Object.values(SKILLS)[weakest].name}.`;
}
