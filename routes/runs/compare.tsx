import type { JSX } from "preact";
import { fitFacts } from "../../components/runs/facts.ts";
import { Panel } from "../../components/runs/Panel.tsx";
import ResultChart from "../../islands/runs/ResultChart.tsx";
import { decimal } from "../../lib/charts/report/format.ts";
import { DataTable, numberColumn } from "../../lib/charts/table.tsx";
import { compareFits } from "../../lib/models/held-out/compare.ts";
import {
  describeLikelihoods,
  type FitLikelihood,
  LIKELIHOOD_HEADINGS,
} from "../../lib/models/likelihoods.ts";
import type { Handlers, PageProps } from "../../lib/server/context.ts";
import { askModel, type Results, resultsOf } from "../../lib/server/runs/results.ts";
import { MOST_COMPARED } from "../../lib/server/runs/types.ts";
import { takes } from "../../lib/settings/fitting.ts";
import { InputError } from "../../lib/text/errors.ts";

type Compared = Results & { readonly likelihood: FitLikelihood };

export const handler: Handlers<Compared[]> = {
  async GET(ctx) {
    const ids = [...new Set(ctx.url.searchParams.getAll("run"))];
    if (ids.length < 2 || ids.length > MOST_COMPARED) {
      throw new InputError(
        `Tick from 2 to ${MOST_COMPARED} models in the list of runs to compare them.`,
      );
    }
    ctx.state.title = "Compare runs";
    const load = async (id: string): Promise<Compared> => (
      { ...await resultsOf(ctx, id), likelihood: await askModel(ctx, "likelihood", {}, id) }
    );
    return { data: await Promise.all(ids.map(load)) };
  },
};

/** Runs often share their file's name, so each also gets a letter. */
const letter = (at: number): string => "ABCDEF"[at];
const titleOf = ({ run, analysis }: Results, at: number): string =>
  `${letter(at)}. ${run.name} (${analysis.method})`;

export default function ComparePage({ data: compared }: PageProps<Compared[]>): JSX.Element {
  return (
    <>
      <h1>Compare runs</h1>
      <Verdict compared={compared} />
      <Likelihoods compared={compared} />
      <SideBySide compared={compared} />
      <div class="grid halves">
        {compared.map(({ run, analysis: { skills, items, findings, calibration } }, at) => (
          <Panel
            key={run.id}
            title={titleOf(compared[at], at)}
            note={<a href={`/runs/${run.id}`}>Open this run</a>}
          >
            <ResultChart figure="calibration" args={[{ calibration }]} />
            {takes(compared[at].analysis, "skills") && (
              <ResultChart figure="qMatrix" args={[{ skills, items, findings }]} run={run.id} />
            )}
          </Panel>
        ))}
      </div>
    </>
  );
}

/** The only place for held-out losses, which would mislead beside those of other answers. */
function Verdict({ compared }: { compared: Results[] }): JSX.Element {
  const fits = compared.map(({ analysis: { training } }, at) => ({
    name: `Run ${letter(at)}`,
    training,
  }));
  const comparison = compareFits(fits);
  const gap = (at: number): string => {
    if (!comparison.comparable || at === comparison.best) return "lowest";
    const { difference, standardError } = comparison.differences[at];
    return `${decimal(difference, 4)} ± ${decimal(standardError, 4)}`;
  };
  return (
    <Panel
      title="Which predicts best?"
      note={comparison.comparable &&
        "Each was judged on the same answers, which were hidden from it. A lower log loss is better."}
    >
      <p class={`notice ${comparison.comparable ? "info" : "warning"}`}>{comparison.verdict}</p>
      {comparison.comparable && (
        <DataTable<number>
          label="Held-out log loss"
          rows={[...fits.keys()]}
          columns={[
            { heading: "Run", cell: (at) => titleOf(compared[at], at) },
            numberColumn(
              "Held-out log loss",
              (at) => decimal(fits[at].training.heldOut!.logLoss, 4),
            ),
            numberColumn("Above the lowest, ± its standard error", gap),
          ]}
        />
      )}
    </Panel>
  );
}

function Likelihoods({ compared }: { compared: Compared[] }): JSX.Element | null {
  const { rows, remark } = describeLikelihoods(
    compared.map((own, at) => ({ name: titleOf(own, at), likelihood: own.likelihood })),
  );
  if (rows.length === 0) return null;
  return (
    <Panel title="Likelihood" note={remark}>
      <DataTable
        label="Marginal log likelihood, AIC and BIC"
        rows={rows}
        columns={LIKELIHOOD_HEADINGS.map((heading, at) => (
          { heading, numeric: at > 0, cell: (row: string[]) => row[at] }
        ))}
      />
    </Panel>
  );
}

function SideBySide({ compared }: { compared: Results[] }): JSX.Element {
  const facts = compared.map(fitFacts);
  const columns = facts.map((own, at) => ({
    heading: titleOf(compared[at], at),
    cell: (label: string) =>
      facts.every((other) => other[label] === own[label])
        ? <span class="muted">{own[label]}</span>
        : <strong>{own[label]}</strong>,
  }));
  return (
    <Panel title="Side by side" note="Differences are in bold.">
      <DataTable
        label="The runs' figures"
        rows={[...new Set(facts.flatMap(Object.keys))]}
        columns={[{ heading: "Figure", cell: (label) => label }, ...columns]}
      />
    </Panel>
  );
}
