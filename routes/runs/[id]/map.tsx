import { Buffer } from "node:buffer";
import type { JSX } from "preact";
import { Panel } from "../../../components/runs/Panel.tsx";
import { Changes, changesHeading, MapSummary } from "../../../lib/charts/learning/skill-map.tsx";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";
import { readForm, Refusal } from "../../../lib/server/http.ts";
import { unusedName, uploadsOf } from "../../../lib/server/runs/inputs.ts";
import { parseRunRequest } from "../../../lib/server/runs/request.ts";
import { askModel, loadResults, type Results } from "../../../lib/server/runs/results.ts";
import { ResultsFrame } from "../(_components)/ResultsFrame.tsx";

export const handler: Handlers<Results> = {
  async GET(ctx) {
    const data = await loadResults(ctx, "Skill map");
    if (!data.analysis.learning) throw new Refusal(404, "Only a practice log has this page.");
    return { data };
  },

  async POST(ctx) {
    const { runs, uploads } = ctx.state.services;
    const earlier = runs.store.get(ctx.params.id);
    const ticked = (await readForm(ctx.req)).getAll("change").map(Number);
    const content = new TextEncoder().encode(await askModel(ctx, "changeMap", { ticked }));
    // The same ticks give the same file and so the same run, as after a double click.
    const same = runs.list().flatMap(({ request }) => uploadsOf(request).q ?? [])
      .find((id) =>
        uploads.get(id).bytes === content.length &&
        Buffer.from(content).equals(uploads.file(id).content)
      );
    const q = { upload: same ?? uploads.add({ name: "changed-map.csv", content }).id };
    const request = parseRunRequest({ ...earlier.request, q, refine: null, skills: null });
    const run = runs.startOnce(request, unusedName(earlier.name, runs.list()));
    return ctx.redirect(`/runs/${run.id}`, 303);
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
          note="Tick those that make sense to you. They go into a new run, and this one stays as it is."
        >
          <form method="post" class="stack">
            <div class="report">
              <Changes map={map} canTick />
            </div>
            <p>
              <button type="submit" class="primary">Run again with the ticked changes</button>
            </p>
          </form>
        </Panel>
      )}
    </ResultsFrame>
  );
}
