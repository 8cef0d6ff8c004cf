import type { ComponentChildren, JSX } from "preact";

interface Props {
  readonly title: string;
  /** How to read what follows. */
  readonly note?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Panel({ title, note, children }: Props): JSX.Element {
  return (
    <section class="card stack panel">
      <header>
        <h2>{title}</h2>
        {note && <p class="muted">{note}</p>}
      </header>
      {children}
    </section>
  );
}
