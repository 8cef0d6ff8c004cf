import { Fragment, type VNode } from "preact";
import { type PaperTable, paperTables } from "../experiments/reproduction/paper-tables.ts";
import { PAPER } from "../experiments/reproduction/published.ts";
import type { FigureResult, Reproduction } from "../experiments/reproduction/reproduce.ts";
import { COMPACT_WIDTH, NamedChart } from "./chart.tsx";
import { renderPage, Section } from "./page.tsx";
import { SweepCharts } from "./sweep-page.tsx";
import { ScrollTable } from "./table.tsx";
import { PROJECTION_NAMES } from "./target-figure.ts";

const FIGURE_TEXTS: Readonly<Record<number, [title: string, note: string]>> = {
  3: [
    "Figure 3. Students with ten active skills",
    "Set 10a with 100 students and 1,000 items. A line joins each embedding to its target, so " +
    "shorter lines are better. Both are projected together.",
  ],
  4: [
    "Figure 4. Two skills and their gates",
    "Set 2q2: every item, and the first 200 students. An item beyond a dashed line, towards an " +
    "axis, does not need that skill.",
  ],
  5: [
    "Figure 5. Items that need one to three of ten skills",
    "Set 10q3. Items that need the same skills form clusters, and an embedding with the right " +
    "gates open lands in its target’s cluster.",
  ],
};

const STYLES = `
td small { display: block; font-size: .75rem; line-height: 1.1; color: var(--muted); }
table { width: auto; }
td, tbody th { vertical-align: top; }
th, td { padding-inline: .55rem; }
.first { border-left: 1px solid var(--line); }
.paper { color: var(--muted); }
tbody th { position: sticky; left: 0; background: var(--surface); }
`;

/** A reproduction as one self-contained page. */
export function reproductionPage(reproduction: Reproduction): string {
  const { figures, sweeps } = reproduction;
  const hasFigures = figures.length + sweeps.length > 0;
  return renderPage(
    {
      title: "Skills embeddings, reproduced",
      command: "reproduce",
      lead: `The tables and figures of ${PAPER}, made again from new synthetic data.`,
      contents: { overview: "Overview", tables: "Tables", ...hasFigures && { figures: "Figures" } },
      footer: (
        <>
          Made by <code>{commandFor(reproduction)}</code>
        </>
      ),
      styles: STYLES,
    },
    <ReproductionParts reproduction={reproduction} />,
  );
}

export function ReproductionParts({ reproduction }: { reproduction: Reproduction }): VNode {
  const { figures, sweeps } = reproduction;
  return (
    <>
      <Overview reproduction={reproduction} />
      <Section id="tables" title="Tables">
        {paperTables(reproduction).map((table) => (
          <Fragment key={table.title}>
            <h3>{table.title}</h3>
            <p class="muted">{table.note}</p>
            <PaperResults table={table} />
          </Fragment>
        ))}
      </Section>
      {figures.length + sweeps.length > 0 && (
        <Section id="figures" title="Figures">
          {Object.entries(FIGURE_TEXTS).map(([number, texts]) => (
            <Pictures
              key={number}
              texts={texts}
              results={figures.filter(({ figure }) => figure === Number(number))}
            />
          ))}
          {sweeps.length > 0 && <Dimensionality reproduction={reproduction} />}
        </Section>
      )}
    </>
  );
}

function Overview({ reproduction }: { reproduction: Reproduction }): VNode {
  const { quick, seeds, paperStart } = reproduction;
  return (
    <Section id="overview" title="Overview">
      {quick && (
        <p class="notice">
          This is a quick run, with shortened fits and one estimator on the sets with 100 skills.
          Run it in full for figures to cite.
        </p>
      )}
      <p>
        In each set 1,000 students answer 100 items. Its name gives the number of skills, then{" "}
        <b>a</b> if every item needs them all, or <b>q</b> and the most that one item needs.{" "}
        <b>joint</b> is the paper’s estimator, and <b>marginal</b>{" "}
        averages over what each student might be.{"  "}{paperStart
          ? "Both are told the number of skills, and joint starts within the true bounds, as in the paper."
          : "Both are told the number of skills and nothing else, whereas the paper’s fits started within the true bounds."}
      </p>
      <p>
        {seeds.length > 1
          ? `Our figures are means over ${seeds.length} draws of each set, ± the standard deviation. `
          : "Our figures come from one draw of each set. "}
        The paper does not print the bounds of its parameters, and several of its sets were not
        balanced, so ρ compares better than κ, distances or errors do.
      </p>
      <NamedChart
        figure="rho"
        args={[{ ...reproduction, figures: [], sweeps: [] }]}
        width={704}
        title="Recovery of the true probabilities"
      >
        Further right is better. A line spans the lowest and the highest draw.
      </NamedChart>
    </Section>
  );
}

function PaperResults({ table: { title, groups, rows } }: { table: PaperTable }): VNode {
  const classes = (group: number, at: number): string =>
    ["number", at === 0 && "first", groups[group].columns[at] === "paper" && "paper"]
      .filter(Boolean).join(" ");
  return (
    <ScrollTable label={title}>
      <thead>
        <tr>
          <th scope="col" rowSpan={2}>Set</th>
          {groups.map(({ title, columns }) => (
            <th key={title} scope="colgroup" colSpan={columns.length} class="first">{title}</th>
          ))}
        </tr>
        <tr>
          {groups.map(({ columns }, group) =>
            columns.map((name, at) => (
              <th key={at} scope="col" class={classes(group, at)}>{name}</th>
            ))
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.set}>
            <th scope="row">{row.set}</th>
            {row.groups.map((cells, group) =>
              cells.map(({ value, spread }, at) => (
                <td key={at} class={classes(group, at)}>
                  {value}
                  {spread && <small>±{spread}</small>}
                </td>
              ))
            )}
          </tr>
        ))}
      </tbody>
    </ScrollTable>
  );
}

function Pictures(props: { texts: [string, string]; results: FigureResult[] }): VNode | null {
  const { texts: [title, note], results } = props;
  if (results.length === 0) return null;
  // View by view, so that the estimators stand side by side.
  const charts = results[0].pictures.flatMap(({ table, projection }, view) =>
    results.map(({ method, pictures }) => (
      <NamedChart
        key={`${method} ${view}`}
        title={`${method}: ${projection === "plain" ? table : PROJECTION_NAMES[projection]}`}
        figure="target"
        args={[pictures[view]]}
        width={COMPACT_WIDTH}
      />
    ))
  );
  return (
    <>
      <h3>{title}</h3>
      <p class="muted">{note}</p>
      <div class="grid">{charts}</div>
    </>
  );
}

function Dimensionality({ reproduction: { sweeps } }: { reproduction: Reproduction }): VNode {
  return (
    <>
      <h3>Figure 6. Finding the number of skills</h3>
      <p class="muted">
        Set 5a, where the answer is five. The paper looks for the peak in accuracy. We choose by log
        loss, which is steadier, and take the fewest skills within a standard error, or 0.001, of
        the best.
      </p>
      {sweeps.map((sweep) => (
        <Fragment key={sweep.method}>
          <p class="chart-title">{sweep.method}: picks {sweep.recommended}</p>
          <SweepCharts sweep={sweep} />
        </Fragment>
      ))}
    </>
  );
}

function commandFor({ sets, methods, seeds, quick, paperStart }: Reproduction): string {
  return [
    "skillspace reproduce",
    `--sets ${sets.map(({ name }) => name).join(",")}`,
    `--methods ${methods.join(",")} --seeds ${seeds.length} --seed ${seeds[0]}`,
    quick && "--quick",
    paperStart && "--paper-start",
  ].filter(Boolean).join(" ");
}
