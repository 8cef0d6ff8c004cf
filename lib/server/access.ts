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

const anyone = (): boolean => true;

/** The first rule that matches decides. A route without one is the owner's alone. */
const RULES: readonly Rule[] = [
  { route: "/", allows: anyone },
  { route: "/healthz", allows: anyone },
  { route: "/sign-in", allows: anyone },
  { route: "/sign-out", allows: anyone },
  { route: "/learn/*", allows: anyone },
  { route: "/api/learn/*", allows: anyone },
  { route: "/lab/*", allows: anyone },
  { route: "/join", allows: anyone },
  { route: "/me/*", allows: (ctx) => sessionOf(ctx) !== undefined, otherwise: "/join" },
  { route: "/api/me/*", allows: (ctx) => requireSession(ctx) !== undefined },
];

export function ruleFor(pattern: string): Rule | undefined {
  return RULES.find(({ route }) =>
    route.endsWith("/*") ? `${pattern}/`.startsWith(route.slice(0, -1)) : pattern === route
  );
}
