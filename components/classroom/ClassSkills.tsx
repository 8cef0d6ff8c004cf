import type { JSX } from "preact";
import { ENOUGH_RESPONSES, WEAK_CHANCE } from "../../lib/classroom/skill-chance.ts";
import type { ClassSkill } from "../../lib/classroom/summary.ts";
import { percent } from "../../lib/text/wording.ts";

/** The weakest of the class's `total` skills. */
export function ClassSkills(
  { skills: known, total }: { skills: readonly ClassSkill[]; total: number },
): JSX.Element {
  return (
    <section class="card stack">
      <h2>Skills to work on</h2>
      {known.length === 0
        ? (
          <p class="muted">
            Too early to tell. A skill shows once somebody has {ENOUGH_RESPONSES}{" "}
            first answers on it.
          </p>
        )
        : (
          <>
            <ul class="profile">
              {known.map(({ name, chance, weak, learners }) => (
                <li key={name}>
                  <span>{name}</span>
                  <span>
                    <small>{weak} of {learners} weak ·</small> <strong>{percent(chance!)}</strong>
                  </span>
                  <span
                    class={chance! < WEAK_CHANCE ? "meter weak" : "meter"}
                    style={`--chance: ${chance}`}
                  />
                </li>
              ))}
            </ul>
            <small>
              Mean first-try chance of those who have tried it. Weak is under {percent(WEAK_CHANCE)}
              {" "}
              after {ENOUGH_RESPONSES}{" "}
              answers.{total > known.length && " The heat map has the other skills."}
            </small>
          </>
        )}
    </section>
  );
}
