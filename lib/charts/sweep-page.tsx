import type { VNode } from "preact";
import { PAPER } from "../experiments/reproduction/published.ts";
import { sweepRows, sweepVerdict } from "../experiments/sweep/sweep-summary.ts";
import type { Sweep } from "../experiments/sweep/sweep.ts";
import { noticesOf } from "../notices/stored.ts";
import { COMPACT_WIDTH, NamedChart } from "./chart.tsx";
import { Notices } from "./notices.tsx";
import { renderPage, Section } from "./page.tsx";
import { Stats } from "./stats.tsx";
import { TextTable } from "./table.tsx";

/** A sweep as one self-contained page. `source` names the answers, such as their file. */
export function sweepPage(sweep: Sweep, source: string): string {
  return renderPage(
    {
      title: `How many skills are in ${source}?`,
      command: "dimensions",
      lead: sweepVerdict(sweep),
      footer: `The sweep follows ${PAPER}.`,
    },
    <>
      <Notices of={noticesOf(sweep)} />
      <Stats
        figures={{
          Skills: sweep.recommended,
          Students: sweep.students,
          Items: sweep.items,
          Answers: sweep.responses,
        }}
      />
      <Section id="candidates" title="The candidates">
        <Candidates sweep={sweep} />
      </Section>
    </>,
  );
}

/** The paper's measure, accuracy, beside the one that decides, log loss. */
export function SweepCharts({ sweep }: { sweep: Sweep }): VNode {
  return (
    <div class="grid">
      <NamedChart figure="sweep" args={[sweep, "logLoss"]} width={COMPACT_WIDTH} />
      <NamedChart figure="sweep" args={[sweep, "accuracy"]} width={COMPACT_WIDTH} />
    </div>
  );
}

export function Candidates({ sweep }: { sweep: Sweep }): VNode {
  return (
    <>
      <p>
        Each run hides a {sweep.method === "joint" ? "tenth" : "fifth"} of the answers, fits the
        {" "}
        {sweep.method}{" "}
        estimator to the rest, and predicts the hidden ones. Every candidate meets the same splits.
        Lower log loss is better.
      </p>
      <SweepCharts sweep={sweep} />
      <TextTable label="Held-out results for each number of skills" cells={sweepRows(sweep)} />
    </>
  );
}
