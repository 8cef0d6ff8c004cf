import type { JSX } from "preact";
import { type State, STATE_IDS, STATES } from "../../lib/classroom/states.ts";

export function stateLabel(state: State | null): string {
  return state ? STATES[state].label : "Not tried";
}

/** A tile whose shape, as well as its colour, tells the state. `silent` where a label follows. */
export function StateMark(
  { state, silent }: { state: State | null; silent?: boolean },
): JSX.Element {
  const spoken = silent ? {} : { role: "img", "aria-label": stateLabel(state) } as const;
  return <span class={`state ${state ?? "untried"}`} {...spoken} />;
}

export function StateKey(): JSX.Element {
  return (
    <dl class="state-key">
      {STATE_IDS.map((state) => (
        <div key={state}>
          <dt class="with-mark">
            <StateMark state={state} silent />
            {STATES[state].label}
          </dt>
          <dd>{STATES[state].meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
