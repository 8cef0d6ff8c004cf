import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { FEWEST_FOR_CURVE } from "../../lib/classroom/curves.ts";
import type { ClassSummary } from "../../lib/classroom/summary.ts";
import { LiveChart } from "../runs/LiveChart.tsx";
import { curveFigure } from "./curve-figure.ts";

export function LearningCurves({ skills }: Pick<ClassSummary, "skills">): JSX.Element {
  const drawn = skills.filter(({ curve }) => curve.length > 1);
  const missing = skills.length - drawn.length;
  return (
    <section class="card stack">
      <h2>Learning curves</h2>
      {drawn.length > 0 && (
        <>
          <p class="muted">
            The share of learners who were right on their 1st, 2nd, 3rd… exercise on a skill, with
            its 90% interval. A dip often marks a harder exercise.
          </p>
          <div class="curves">{drawn.map((skill) => <Curve key={skill.name} {...skill} />)}</div>
        </>
      )}
      {missing > 0 && (
        <p class="muted">
          Too few answers{drawn.length > 0 && ` for ${missing} of the skills`}: a curve needs{" "}
          two first answers on its skill from {FEWEST_FOR_CURVE}{" "}
          learners, and from half of those who have tried it.
        </p>
      )}
    </section>
  );
}

function Curve({ name, curve }: ClassSummary["skills"][number]): JSX.Element {
  // Each update brings new objects; drawing again only for new numbers keeps a tip open.
  const figure = useMemo(() => curveFigure(name, curve), [JSON.stringify(curve)]);
  return (
    <div>
      <h3>{name}</h3>
      <LiveChart figure={figure} />
    </div>
  );
}
