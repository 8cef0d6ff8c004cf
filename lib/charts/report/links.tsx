import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Finding } from "../../analysis/diagnostics/finding.ts";
import { inFields } from "../../settings/fields.ts";
import { quoted } from "../../text/wording.ts";

type Kind = "item" | "student";

/** Where an item's or a student's own page is. Without it, ids are plain text. */
export const LinkTo = createContext<((kind: Kind, id: string) => string) | undefined>(undefined);

/** What a page offers to do about a finding. A report offers nothing. */
export const Remedy = createContext<(finding: Finding) => VNode | null>(() => null);

export function Id({ kind, id, text = id }: { kind: Kind; id: string; text?: string }): VNode {
  const linkTo = useContext(LinkTo);
  return linkTo ? <a href={linkTo(kind, id)}>{text}</a> : <>{text}</>;
}

/** A finding's words, in which the first mention of each of its items and students is a link. */
export function Message({ finding }: { finding: Finding }): VNode {
  const { items, students } = finding;
  const [kind, ids] = items.length > 0 ? ["item" as const, items] : ["student" as const, students];
  const unlinked = new Map(ids.map((id) => [quoted(id), id]));
  const parts = inFields(finding).split(/("[^"]*")/).map((text, at) => {
    const id = unlinked.get(text);
    unlinked.delete(text);
    return id === undefined ? text : <Id key={at} kind={kind} id={id} text={text} />;
  });
  return <>{parts}{useContext(Remedy)(finding)}</>;
}
