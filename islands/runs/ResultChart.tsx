import type { JSX } from "preact";
import { detailsLink } from "../../components/runs/details-link.ts";
import { LiveChart } from "../../components/runs/LiveChart.tsx";
import { lossFigure } from "../../components/runs/loss-figure.ts";
import { figureOf, type NamedFigure } from "../../lib/charts/named-figures.ts";

type Props = (NamedFigure | { figure: "loss"; args: Parameters<typeof lossFigure> }) & {
  /** The run whose students or items the marks lead to. */
  readonly run?: string;
};

export default function ResultChart(props: Props): JSX.Element {
  const { figure, run } = props;
  function linkOf({ item, id = item }: Record<string, string>): string | undefined {
    return run && id && detailsLink(run, figure === "studentMap" ? "student" : "item", id);
  }
  return (
    <LiveChart
      figure={figure === "loss" ? lossFigure(...props.args) : figureOf(props)}
      linkOf={linkOf}
    />
  );
}
