import type { JSX } from "preact";

export function ErrorNotice({ message }: { message?: string | null }): JSX.Element | null {
  return message ? <p class="notice danger" role="alert">{message}</p> : null;
}

export function Warnings({ warnings }: { warnings: readonly string[] }): JSX.Element | null {
  if (warnings.length === 0) return null;
  return (
    <div class="notice warning stack" style="--gap: var(--space-2)">
      {warnings.map((warning) => <p key={warning}>{warning}</p>)}
    </div>
  );
}
