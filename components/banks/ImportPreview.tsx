import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { distinctSkills } from "../../lib/banks/question.ts";
import type { Preview } from "../../lib/server/banks/preview.ts";
import { counted, listed } from "../../lib/text/wording.ts";
import { Warnings } from "../Notices.tsx";
import { QuestionCard } from "./QuestionCard.tsx";

const FIRST_SHOWN = 30;

/** What a file holds. `children`, which save it, come after what went wrong and before the rest. */
export function ImportPreview(
  { name, preview: { taken, leftOut, warnings }, children }: {
    name: string;
    preview: Preview;
    children: ComponentChildren;
  },
): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const shown = taken.filter((one, at) =>
    showsAll || at < FIRST_SHOWN || one.shown.notes.length > 0
  );
  const skills = distinctSkills(taken.flatMap(({ question }) => question.skills));
  const pictures = Object.assign({}, ...taken.map(({ question }) => question.pictures));
  return (
    <>
      <p role="status">
        <strong>{counted(taken.length, "question")} can be taken</strong> from {name}
        {skills.length > 0 && `, on ${listed(skills)}`}. Nothing is saved yet.
      </p>
      <Warnings warnings={warnings} />
      {leftOut.length > 0 && (
        <div class="notice warning stack left-out">
          <strong>{counted(leftOut.length, "question")} cannot be taken</strong>
          <ul class="rows">
            {leftOut.map(({ line, file, start, cause }, at) => (
              <li key={at}>
                <span>
                  <strong>Line {line}{file && ` of ${file}`}:</strong> {cause}
                </span>
                <small>{start}</small>
              </li>
            ))}
          </ul>
        </div>
      )}
      {taken.length > 0 && children}
      {shown.map(({ line, file, shown }, at) => (
        <QuestionCard key={at} shown={shown} pictures={pictures}>
          {!file && <small>Line {line}</small>}
        </QuestionCard>
      ))}
      {shown.length < taken.length && (
        <p>
          <button type="button" class="small" onClick={() => setShowsAll(true)}>
            Show all {taken.length}
          </button>
        </p>
      )}
    </>
  );
}
