import type { VNode } from "preact";
import { inFields } from "../settings/fields.ts";
import type { Text } from "../text/message.ts";

/** For a self-contained page, and its sections in the web app. */
export function Notices({ of }: { of: readonly Text[] }): VNode {
  return <>{of.map((text, at) => <p key={at} class="notice">{inFields(text)}</p>)}</>;
}
