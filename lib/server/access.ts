import { requireSession, sessionOf } from "./classroom/session.ts";
import type { Context } from "./context.ts";

interface Rule {
  /** A route's pattern, as `/learn/:lesson`. With `/*` at its end, all beneath it too. */
  readonly route: string;
  /** Who may call it besides the owner. */
  allows(ctx: Context): boolean;
  /** Where a browser that is not allowed goes, in place of the owner's sign-in form. */
  readonly otherwise?: string;
}

const OPEN_PAGES = ["/", "/healthz", "/sign-in", "/sign-out", "/join", "/learn/*", "/lab/*"];

/** The first rule that matches decides. A route without one is the owner's alone. */
const RULES: readonly Rule[] = [
  ...[...OPEN_PAGES, "/api/learn/*"].map((route) => ({ route, allows: () => true })),
  { route: "/me/*", allows: (ctx) => sessionOf(ctx) !== undefined, otherwise: "/join" },
  { route: "/api/pictures/*", allows: (ctx) => sessionOf(ctx) !== undefined },
  { route: "/api/me/*", allows: (ctx) => requireSession(ctx) !== undefined },
];

export function ruleFor(pattern: string): Rule | undefined {
  return RULES.find(({ route }) =>
    route.endsWith("/*") ? `${pattern}/`.startsWith(route.slice(0, -1)) : pattern === route
  );
}
