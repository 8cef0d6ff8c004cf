import type { JSX } from "preact";
import { forgetProgress, useProgress } from "../components/course/progress.ts";

export function LessonProgress({ milestones }: { milestones: string[] }): JSX.Element {
  const reached = useProgress();
  const count = milestones.filter((milestone) => reached.has(milestone)).length;
  if (count === milestones.length) return <span class="badge success">✓ Finished</span>;
  return <span class={count > 0 ? "badge info" : "badge"}>{count} of {milestones.length} done
  </span>;
}

interface Stop {
  href: string;
  name: string;
  milestones: string[];
}

/** Leads to the first lesson that is unfinished, and then to the lab. */
export function ContinueCourse({ stops }: { stops: Stop[] }): JSX.Element {
  const reached = useProgress();
  const next = stops.find(({ milestones }) => !milestones.every((name) => reached.has(name)));
  const verb = reached.size > 0 ? "Continue with" : "Start with";
  return (
    <p class="cluster">
      <a class="button primary large" href={next?.href ?? "/lab"}>
        {verb} {next?.name ?? "the lab"}
      </a>
      {reached.size > 0 && (
        <button
          type="button"
          class="quiet"
          onClick={() => confirm("Clear every tick in this browser?") && forgetProgress()}
        >
          Clear my progress
        </button>
      )}
    </p>
  );
}
