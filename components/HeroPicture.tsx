import type { JSX } from "preact";

const SKILLS = ["Common denominators", "Borrowing", "Simplifying"];

/** Made up, to show the idea. Levels are shares of a bar's length. */
const STUDENTS = [
  { name: "Ada", answers: "111001101011", levels: [0.86, 0.24, 0.7] },
  { name: "Ben", answers: "100111011110", levels: [0.28, 0.84, 0.72] },
];

export function HeroPicture(): JSX.Element {
  return (
    <figure class="card stack hero-picture">
      {STUDENTS.map(({ name, answers, levels }) => (
        <div key={name} class="stack" aria-hidden="true">
          <div class="cluster spread">
            <strong>
              {name} <small>8 of 12</small>
            </strong>
            <span class="answers">
              {[...answers].map((answer, at) => (
                <i key={at} class={answer === "1" ? "right" : undefined} />
              ))}
            </span>
          </div>
          {levels.map((level, at) => (
            <div key={at} class={level < 0.5 ? "level weak" : "level"}>
              <span>{SKILLS[at]}</span>
              <i style={`--level: ${100 * level}%`} />
            </div>
          ))}
        </div>
      ))}
      <figcaption>
        An illustration: the same mark, but Ada needs help with borrowing and Ben with denominators.
      </figcaption>
    </figure>
  );
}
