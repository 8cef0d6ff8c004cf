import type { JSX } from "preact";
import { inFields } from "../lib/settings/fields.ts";
import type { Text } from "../lib/text/message.ts";

export function ErrorNotice({ message }: { message?: string | null }): JSX.Element | null {
  return message ? <p class="notice danger" role="alert">{message}</p> : null;
}

export function Warnings({ warnings }: { warnings: readonly Text[] }): JSX.Element | null {
  if (warnings.length === 0) return null;
  return (
    <div class="notice warning stack" style="--gap: var(--space-2)">
      {warnings.map(inFields).map((warning) => <p key={warning}>{warning}</p>)}
    </div>
  );
}
