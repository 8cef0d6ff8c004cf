import type { JSX } from "preact";
import { Problem } from "../components/Problem.tsx";
import type { Handler } from "../lib/server/context.ts";

/** The last resort: the middleware answers every error but its own. */
export const handler: Handler<undefined> = (ctx) => {
  console.error(ctx.error);
  return { data: undefined, status: 500 };
};

export default function ErrorPage(): JSX.Element {
  return <Problem status={500} message="The server's terminal shows the cause." />;
}
