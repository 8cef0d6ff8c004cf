import type { JSX } from "preact";
import type { Notice } from "../lib/notices/notice.ts";
import { inFields } from "../lib/settings/fields.ts";
import type { Text } from "../lib/text/message.ts";

export function ErrorNotice({ message }: { message?: string | null }): JSX.Element | null {
  return message ? <p class="notice danger" role="alert">{message}</p> : null;
}

/** Among several, those that say not to rely on the result stand out. */
export function Warnings(
  { warnings }: { warnings: readonly (Notice | Text)[] },
): JSX.Element | null {
  if (warnings.length === 0) return null;
  const isCritical = (one: Notice | Text): boolean => (one as Notice).severity === "critical";
  return (
    <div class="notice warning stack" style="--gap: var(--space-2)">
      {warnings.map((one, at) => (
        <p key={at}>
          {warnings.length > 1 && isCritical(one)
            ? <strong>{inFields(one)}</strong>
            : inFields(one)}
        </p>
      ))}
    </div>
  );
}
