import type { JSX } from "preact";
import type { Values } from "../../lib/course/plot/controls.ts";
import { type AnswerPlot as PlotData, withAnswer } from "../../lib/course/plot/tools.ts";
import type { Answer } from "../../lib/banks/protocol.ts";
import { readNumber } from "../../lib/banks/read-number.ts";
import { Plot } from "./Plot.tsx";

interface Props {
  plot: PlotData;
  answer: Answer;
  locked: boolean;
  onInput(changes: Answer): void;
}

/** Draws the answer that is in the fields, and writes to the fields when it is dragged. */
export function AnswerPlot({ plot, answer, locked, onInput }: Props): JSX.Element {
  const typed = Object.entries(answer).map(([name, text]) => [name, readNumber(text)]);
  const view = withAnswer(plot, Object.fromEntries(typed));

  function write(changes: Values): void {
    if (Object.keys(changes).length === 0) return;
    // What is drawn is the answer, so fields that are still blank take their drawn values too.
    const blank = Object.entries(view.values).filter(([name]) => !answer[name]);
    const entries = [...blank, ...Object.entries(changes)];
    onInput(Object.fromEntries(entries.map(([name, value]) => [name, String(value)])));
  }

  return (
    <div class="answer-plot">
      <Plot
        {...view}
        handles={locked ? [] : view.handles}
        after={(changes) => withAnswer(plot, { ...view.values, ...changes })}
        onChange={write}
      />
      {plot.tool && !locked && <small>Drag on the plot, or type your answer.</small>}
    </div>
  );
}
