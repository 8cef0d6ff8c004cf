import type { ComponentChildren, JSX } from "preact";

/** A table that scrolls sideways, by keyboard too, where it is wider than the page. */
export function ScrollTable(props: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="scroll" role="region" aria-label={props.label} tabIndex={0}>
      <table>{props.children}</table>
    </div>
  );
}
