import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Stats } from "../../lib/charts/stats.tsx";
import { ClassHeader } from "../../components/classroom/ClassHeader.tsx";
import { ClassSkills } from "../../components/classroom/ClassSkills.tsx";
import { HeatMap } from "../../components/classroom/HeatMap.tsx";
import { HelpList } from "../../components/classroom/HelpList.tsx";
import { HideNames } from "../../components/classroom/HideNames.tsx";
import { ClassPath } from "../../components/classroom/LearnerLink.tsx";
import { LearningCurves } from "../../components/classroom/LearningCurves.tsx";
import { MistakeList } from "../../components/classroom/MistakeList.tsx";
import { PageChoice } from "../../components/classroom/PageChoice.tsx";
import { QuestionFaults } from "../../components/classroom/QuestionFaults.tsx";
import { StateGrid } from "../../components/classroom/StateGrid.tsx";
import { StateKey } from "../../components/classroom/StateMark.tsx";
import { modelNote } from "../../components/classroom/model-note.ts";
import { usePolling } from "../../components/use-polling.ts";
import type { Paged } from "../../lib/classroom/pages.ts";
import type { Dashboard } from "../../lib/server/classroom/views.ts";
import { percent } from "../../lib/text/wording.ts";

const POLL_MS = 2000;
/** What is older than this is not called live. */
const STALE_MS = 5000;

export default function LiveDashboard(
  { first }: { first: Dashboard },
): JSX.Element {
  const path = `/classes/${first.class.id}`;
  const [numbers, setNumbers] = useState<Partial<Record<Paged, number>>>({});
  const query = Object.entries(numbers).map((pair) => pair.join("=")).join("&");
  const { value: dashboard, error } = usePolling(
    query ? `${path}?${query}` : path,
    first,
    () => true,
    POLL_MS,
  );
  const [stale, setStale] = useState<Dashboard>();
  useEffect(() => {
    const timer = setTimeout(() => setStale(dashboard), STALE_MS);
    return () => clearTimeout(timer);
  }, [dashboard]);
  const { learners, pages, totals, class: group } = dashboard;
  const top = (
    <>
      <ClassHeader group={group} path={path} />
      {error && <p class="notice danger" role="alert">Not updating. {error}</p>}
    </>
  );
  const choice = (part: Paged): JSX.Element => (
    <PageChoice
      part={part}
      page={pages[part]}
      number={numbers[part] ?? 1}
      onChange={(number) => setNumbers({ ...numbers, [part]: number })}
    />
  );

  if (learners.length === 0) {
    return (
      <>
        {top}
        {group.code && group.open && isLocal(group.joinAt) && (
          <p class="notice info">
            This address works only on this computer. For other devices, start the server with{" "}
            <code>--host 0.0.0.0</code> and open this page at the computer’s network address.
          </p>
        )}
        <div class="empty">
          <h2>Nobody has joined yet</h2>
          <p class="muted">Share the address and the code. Learners appear here as they join.</p>
          <div>
            <HideNames hidden={dashboard.namesHidden} />
          </div>
        </div>
      </>
    );
  }
  return (
    <ClassPath.Provider value={path}>
      {top}
      <div class="overview">
        <Stats figures={headlines(dashboard)} />
        <div class="cluster">
          {!error && !group.simulated && (
            stale === dashboard
              ? <span class="badge warning">Waiting for the server</span>
              : <span class="badge success">● Live</span>
          )}
          <HideNames hidden={dashboard.namesHidden} />
        </div>
      </div>
      <div class="grid at-a-glance">
        <HelpList help={dashboard.help} totals={totals} />
        <ClassSkills skills={dashboard.weakSkills} total={pages.skills.total} />
        <MistakeList title="Common mistakes" mistakes={dashboard.mistakes} unit="learner" />
      </div>
      <QuestionFaults {...dashboard.questions} total={totals.faults} />
      <section class="card stack">
        <h2>Learners by exercises</h2>
        <StateKey />
        <div class="cluster page-choices">{choice("learners")}{choice("exercises")}</div>
        <StateGrid {...dashboard} />
      </section>
      <section class="card stack">
        <h2>Skill heat map</h2>
        <p class="muted">
          Each learner’s chance of being right at the first try, with its 90% interval. Their
          weakest skill is outlined. {modelNote(dashboard.class.model)}
        </p>
        <div class="cluster page-choices">{choice("learners")}{choice("skills")}</div>
        <HeatMap skills={dashboard.skills} firstSkill={pages.skills.from} shown={learners} />
      </section>
      <LearningCurves skills={dashboard.skills} />
    </ClassPath.Provider>
  );
}

function headlines({ pages, totals }: Dashboard): Record<string, string | number> {
  return {
    "Learners": pages.learners.total,
    "At work now": totals.active,
    "Attempts": totals.attempts,
    "Right first time": totals.responses === 0 ? "–" : percent(totals.right / totals.responses),
  };
}

function isLocal(address: string): boolean {
  return /^(127\.|localhost$|\[::1\]$)/.test(new URL(address).hostname);
}
