// deno-lint-ignore-file react-no-danger -- The one place that inserts the server's typeset HTML.
import type { JSX } from "preact";
import type { Html } from "../../lib/course/protocol.ts";

export function Rich({ html }: { html: Html }): JSX.Element {
  return <span class="rich" dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Paragraphs({ paragraphs }: { paragraphs: Html[] }): JSX.Element {
  return (
    <>
      {paragraphs.map((html) => (
        <p key={html}>
          <Rich html={html} />
        </p>
      ))}
    </>
  );
}
