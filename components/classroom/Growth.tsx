import type { JSX } from "preact";
import { RESPONSES_FOR_MASTERY } from "../../lib/classroom/skill-chance.ts";
import { MASTERY } from "../../lib/models/learning/mastery.ts";
import { chanceInWords } from "../../lib/models/learning/progress.ts";
import type { LearnerView } from "../../lib/server/classroom/views.ts";
import { percent } from "../../lib/text/wording.ts";

const [WIDTH, HEIGHT] = [120, 40];

/** What a learner has mastered, what is due for review, and how each skill has moved. */
export function Growth({ title, view }: { title: string; view: LearnerView }): JSX.Element {
  const named = (state: string): string =>
    view.growth.filter((_, at) => view.skills[at].state === state).map(({ skill }) => skill).join(
      ", ",
    );
  const moved = view.growth.filter(({ chances }) => chances.length > 1);
  return (
    <section class="card stack growth">
      <h2>{title}</h2>
      <dl class="pairs">
        <dt>Mastered</dt>
        <dd>{named("mastered") || "Nothing yet"}</dd>
        <dt>Due for review</dt>
        <dd>{named("fading") || "Nothing"}</dd>
      </dl>
      {moved.length > 0 && (
        <ul class="rows">
          {moved.map(({ skill, chances }) => (
            <li key={skill}>
              <span>
                {skill}
                <br />
                <small>From {chanceInWords(chances[0])} to {chanceInWords(chances.at(-1)!)}</small>
              </span>
              <Line chances={chances} />
            </li>
          ))}
        </ul>
      )}
      <small>
        A skill is mastered at {percent(MASTERY)} after {RESPONSES_FOR_MASTERY}{" "}
        answers or more, and due for review if it fades with time. Its line runs from its third
        answer until now, and mastery is dotted.
      </small>
    </section>
  );
}

function Line({ chances }: { chances: readonly number[] }): JSX.Element {
  const y = (chance: number): number => Math.round(10 * HEIGHT * (1 - chance)) / 10;
  const points = chances.map((chance, at) =>
    `${Math.round(WIDTH * at / (chances.length - 1))},${y(chance)}`
  );
  return (
    <svg width={WIDTH} height={HEIGHT} aria-hidden="true">
      <path class="mastery" d={`M0,${y(MASTERY)}H${WIDTH}`} />
      <polyline points={points.join(" ")} />
    </svg>
  );
}
