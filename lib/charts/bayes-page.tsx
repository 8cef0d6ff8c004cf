import { renderToString } from "preact-render-to-string";
import { f1, precision, recall } from "../bayes/confusion.ts";
import { describeRule } from "../bayes/rule-text.ts";
import { describeSettings } from "../bayes/settings.ts";
import type { CategoryResult, ClassifierResult } from "../bayes/train.ts";
import { TRIMMED_SHARE } from "../bayes/view.ts";
import { shortened } from "../text/wording.ts";
import { likelihoodFigure } from "./bayes.ts";
import { Chart, COMPACT_WIDTH } from "./chart.tsx";
import { figureAt } from "./figure.ts";
import { renderPage } from "./page.tsx";
import { COLOURS } from "./palette.ts";
import { Stats } from "./stats.tsx";
import { figureToNode } from "./svg.ts";

const PANEL = { width: COMPACT_WIDTH, heading: 48, across: 3 };
const STYLES =
  ".planes{display:grid;gap:2rem;grid-template-columns:repeat(auto-fill,minmax(min(19rem,100%),1fr))}";

/** A page with a plot of the test texts for each class. */
export function bayesPage(corpus: string, result: ClassifierResult): string {
  const { microF1, macroF1, texts, categories } = result;
  const lead = "Each test text is a point: x = P(text | class) P(class), and y the same for the " +
    "rest. A text below the line is on the class's side.";
  const footer = `The axes leave out the outermost ${100 * TRIMMED_SHARE}% at either end. ` +
    "After Di Nunzio, The ‘Geometry’ of Naïve Bayes.";
  const facts = {
    "Training texts": texts.train,
    "Test texts": texts.test,
    "Micro F1": microF1.toFixed(3),
    "Macro F1": macroF1.toFixed(3),
  };
  return renderPage(
    { title: `Naive Bayes on ${corpus}`, command: "bayes", lead, footer, styles: STYLES },
    <>
      <Stats figures={facts} />
      <div class="planes">
        {categories.map((category) => {
          const { name, cloud, rule, settings } = category;
          return (
            <Chart
              key={name}
              title={name}
              width={PANEL.width}
              figure={likelihoodFigure(name, cloud, rule)}
            >
              {measures(category)}. Settings: {describeSettings(settings)}.
            </Chart>
          );
        })}
      </div>
    </>,
  );
}

/** The same plots as one picture. */
export function bayesSvg({ categories }: ClassifierResult): string {
  const across = Math.min(PANEL.across, categories.length);
  const panelHeight = PANEL.width + PANEL.heading;
  const width = across * PANEL.width;
  const height = Math.ceil(categories.length / across) * panelHeight;
  return renderToString(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      data-generator="Skillspace bayes"
      viewBox={`0 0 ${width} ${height}`}
      width={width}
      height={height}
      font-family="system-ui, sans-serif"
    >
      <rect width={width} height={height} fill="white" />
      {categories.map((category, at) => {
        const { cloud, rule } = category;
        // XML has no way to write a control character.
        const name = shortened(category.name.replace(/\p{Cc}/gu, " "), 28);
        const corner = [at % across * PANEL.width, Math.floor(at / across) * panelHeight];
        return (
          <g key={at} transform={`translate(${corner})`}>
            <text x="8" y="22" font-size="14" font-weight="600">
              <tspan fill={COLOURS.blue}>{name}</tspan> against{" "}
              <tspan fill={COLOURS.orange}>the rest</tspan>
            </text>
            <text x="8" y="39" font-size="11">
              {describeRule(rule)}; F1 {f1(category.test).toFixed(3)}
            </text>
            {figureToNode(figureAt(likelihoodFigure(name, cloud, rule), PANEL.width), {
              y: String(PANEL.heading),
            })}
          </g>
        );
      })}
    </svg>,
  );
}

function measures({ test }: CategoryResult): string {
  const [p, r, f] = [precision, recall, f1].map((measure) => measure(test).toFixed(3));
  return `Precision ${p}, recall ${r}, F1 ${f}`;
}
