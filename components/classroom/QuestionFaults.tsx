import type { JSX } from "preact";
import type { QuestionCheck } from "../../lib/classroom/faults.ts";
import { counted } from "../../lib/text/wording.ts";

export function QuestionFaults(
  { faults, questions, checked, fewestAnswers, total }: QuestionCheck & { total: number },
): JSX.Element | null {
  if (questions === 0) return null;
  return (
    <section class="card stack faults">
      <h2>Questions to check</h2>
      {faults.length > 0 && (
        <ul class="rows">
          {faults.map(({ exercise, title, address, message }) => (
            <li key={exercise}>
              <strong>
                <a href={address}>{title}</a>
              </strong>
              <small>{message}</small>
            </li>
          ))}
        </ul>
      )}
      <p class="muted">
        {faults.length === 0 && checked > 0 && "None looks faulty so far. "}
        {total > faults.length &&
          `${total - faults.length} more are listed once these are mended. `}
        Checking a question takes answers from at least {fewestAnswers} learners, which {checked}
        {" "}
        of your {counted(questions, "question")} {checked === 1 ? "has" : "have"}.
      </p>
    </section>
  );
}
