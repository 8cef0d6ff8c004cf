import type { ComponentChildren, JSX } from "preact";
import { Warnings } from "../../../components/Notices.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";
import { detailsLink } from "../../../components/runs/details-link.ts";
import type { Analysis } from "../../../lib/analysis/analyse.ts";
import { DrawLive } from "../../../lib/charts/chart.tsx";
import { LinkTo, Remedy } from "../../../lib/charts/report/links.tsx";
import { SECTIONS } from "../../../lib/charts/report/sections.ts";
import { doubtsAboutFit } from "../../../lib/models/cautions.ts";
import type { Results } from "../../../lib/server/runs/results.ts";
import { CorrectKey } from "./CorrectKey.tsx";
import { RunHeader } from "./RunHeader.tsx";
import ResultChart from "../../../islands/runs/ResultChart.tsx";

const TABS = {
  Overview: "",
  Students: "/students",
  Items: "/items",
  Groups: "/groups",
  "Skill map": "/map",
  Checks: "/checks",
  Downloads: "/downloads",
};

interface Props {
  readonly results: Results;
  readonly tab: keyof typeof TABS;
  readonly children: ComponentChildren;
}

/** What every page of a fitted model has around it. A doubt about the whole fit is on them all. */
export function ResultsFrame({ results: { run, analysis }, tab, children }: Props): JSX.Element {
  const lacks: Record<string, boolean> = {
    Groups: !analysis.groups,
    "Skill map": !analysis.learning,
  };
  const tabs = Object.entries(TABS).filter(([label]) => !lacks[label]);
  return (
    <LinkTo.Provider value={(kind, id) => detailsLink(run.id, kind, id)}>
      <RunHeader run={run} analysis={analysis} />
      <nav class="tabs" aria-label="Results">
        {tabs.map(([label, path]) => (
          <a
            key={label}
            href={`/runs/${run.id}${path}`}
            aria-current={label === tab ? "true" : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      {tab !== "Overview" && <Warnings warnings={doubtsAboutFit(analysis.training)} />}
      <Remedy.Provider
        value={(finding) => <CorrectKey results={{ run, analysis }} finding={finding} />}
      >
        <DrawLive.Provider value={(named) => <ResultChart {...named} run={run.id} />}>
          {children}
        </DrawLive.Provider>
      </Remedy.Provider>
    </LinkTo.Provider>
  );
}

/** Those of the report's sections that apply, so that a page says what the report says. */
export function Sections(
  { analysis, ids }: { analysis: Analysis; ids: readonly string[] },
): JSX.Element {
  const sections = ids.map((id) => SECTIONS.find((section) => section.id === id)!).filter((
    { applies },
  ) => applies(analysis));
  return (
    <>
      {sections.map(({ id, title, Part }) => (
        <Panel key={id} title={title}>
          <div class="report">
            <Part analysis={analysis} />
          </div>
        </Panel>
      ))}
    </>
  );
}
