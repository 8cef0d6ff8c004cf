import type { JSX } from "preact";
import { Panel } from "../../../components/runs/Panel.tsx";
import { Changes, changesHeading, MapSummary } from "../../../lib/charts/learning/skill-map.tsx";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";
import { Refusal } from "../../../lib/server/http.ts";
import { loadResults, type Results } from "../../../lib/server/runs/results.ts";
import { ResultsFrame } from "../(_components)/ResultsFrame.tsx";

export const handler: Handlers<Results> = {
  async GET(ctx) {
    const data = await loadResults(ctx, "Skill map");
    if (!data.analysis.learning) throw new Refusal(404, "Only a practice log has this page.");
    return { data };
  },
};

export default function MapPage({ data }: PageProps<Results>): JSX.Element {
  const { map } = data.analysis.learning!;
  return (
    <ResultsFrame results={data} tab="Skill map">
      <Panel title="Skill map">
        <div class="report">
          <MapSummary map={map} />
        </div>
      </Panel>
      {map.changes.length > 0 && (
        <Panel
          title={changesHeading(map)}
        >
          <div class="report">
            <Changes map={map} />
          </div>
        </Panel>
      )}
    </ResultsFrame>
  );
}
