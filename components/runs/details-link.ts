/** Ids go in the query, where `..` and `a/b` are as safe as any other. */
export function detailsLink(run: string, kind: "student" | "item", id: string): string {
  return `/runs/${run}/${kind}?${new URLSearchParams({ id })}`;
}
