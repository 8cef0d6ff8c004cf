import type { ComponentChildren, JSX } from "preact";
import { KINDS } from "../../lib/banks/kinds/registry.ts";
import { PICTURES_ADDRESS } from "../../lib/banks/text/display.ts";
import type { ShownQuestion } from "../../lib/server/banks/preview.ts";
import { Rich } from "../exercise/Rich.tsx";
import { Warnings } from "../Notices.tsx";

interface Props {
  readonly shown: ShownQuestion;
  /** Those that are not stored yet, in base64. */
  readonly pictures?: Readonly<Record<string, string>>;
  /** They stand in its corner. */
  readonly children?: ComponentChildren;
}

const PICTURE = new RegExp(`(?<=<img src=")${PICTURES_ADDRESS}(\\w+\\.(\\w+))`, "g");

/** A question with its key. */
export function QuestionCard({ shown, pictures = {}, children }: Props): JSX.Element {
  const { kind, title, skills, passage, text, answers, help, notes } = shown;
  const rich = (html: string, as?: "p"): JSX.Element => (
    <Rich
      as={as}
      html={html.replace(PICTURE, (address, id, type) =>
        pictures[id] ? `data:image/${type};base64,${pictures[id]}` : address)}
    />
  );
  return (
    <article class="card stack question">
      <div class="cluster spread">
        <p class="cluster">
          {title && <strong>{title}</strong>}
          <span class="badge">{KINDS[kind].label}</span>
          {skills.map((skill) => <span key={skill} class="badge info">{skill}</span>)}
        </p>
        {children}
      </div>
      {passage && (
        <details class="passage">
          <summary>Its passage</summary>
          {rich(passage, "p")}
        </details>
      )}
      {rich(text, "p")}
      <ul class="known-answers">
        {answers.map(({ text, right, feedback }) => (
          <li key={text} class={right ? "right" : undefined}>
            <span role="img" aria-label={right ? "Right:" : "Wrong:"}>{right ? "✓" : "✗"}</span>
            <span>
              {rich(text)} {feedback && (
                <small>
                  {rich(feedback)}
                </small>
              )}
            </span>
          </li>
        ))}
      </ul>
      {help.map(([heading, html]) => (
        <small key={heading}>
          <strong>{heading}.</strong> {rich(html)}
        </small>
      ))}
      <Warnings warnings={notes} />
    </article>
  );
}
