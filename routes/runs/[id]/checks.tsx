import type { JSX } from "preact";
import { Panel } from "../../../components/runs/Panel.tsx";
import { fitFacts } from "../../../components/runs/facts.ts";
import { Pairs } from "../../../lib/charts/stats.tsx";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";
import { loadResults, type Results } from "../../../lib/server/runs/results.ts";
import type { CurvePoint } from "../../../lib/server/runs/types.ts";
import { ResultsFrame, Sections } from "../(_components)/ResultsFrame.tsx";
import ResultChart from "../../../islands/runs/ResultChart.tsx";

type Data = Results & { readonly curve: readonly CurvePoint[] };

export const handler: Handlers<Data> = {
  async GET(ctx) {
    const curve = ctx.state.services.runs.store.curve(ctx.params.id);
    return { data: { ...await loadResults(ctx, "Checks"), curve } };
  },
};

export default function ChecksPage({ data }: PageProps<Data>): JSX.Element {
  const { curve, analysis } = data;
  return (
    <ResultsFrame results={data} tab="Checks">
      <Sections analysis={analysis} ids={["findings", "fit"]} />
      <div class="grid halves">
        <Panel title="How it was fitted">
          <Pairs pairs={Object.entries(fitFacts(data))} />
        </Panel>
        {curve.length > 1 && (
          <Panel title="Loss while fitting">
            <ResultChart figure="loss" args={[curve]} />
          </Panel>
        )}
      </div>
    </ResultsFrame>
  );
}
