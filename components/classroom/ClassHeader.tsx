import type { JSX } from "preact";
import type { ClassView } from "../../lib/server/classroom/views.ts";

export function SimulatedBadge({ simulated }: Pick<ClassView, "simulated">): JSX.Element | null {
  return simulated ? <span class="badge warning">Simulated learners</span> : null;
}

export function ClassHeader({ group, path }: { group: ClassView; path: string }): JSX.Element {
  const home = `/classes/${group.id}`;
  const tabs = { Dashboard: home, "Settings and data": `${home}/settings` };
  return (
    <>
      <header class="page-header">
        <div>
          <p class="eyebrow">
            <a href="/classes">Classes</a>
          </p>
          <h1>{group.name}</h1>
        </div>
        <Invitation {...group} />
      </header>
      <nav class="tabs" aria-label="This class">
        {Object.entries(tabs).map(([label, href]) => (
          <a key={href} href={href} aria-current={href === path ? "page" : undefined}>{label}</a>
        ))}
      </nav>
    </>
  );
}

function Invitation({ code, open, joinAt }: ClassView): JSX.Element {
  if (code === null) {
    return (
      <p class="notice warning">
        <strong>Simulated.</strong> These learners and their answers are made up.
      </p>
    );
  }
  if (!open) return <p class="notice">Closed to new learners</p>;
  return (
    <p class="invitation">
      <span>
        Join at <a href={`${joinAt}?code=${code}`}>{joinAt.replace(/^https?:\/\//, "")}</a>
      </span>
      <strong class="code big-code" translate={false}>{code}</strong>
    </p>
  );
}
