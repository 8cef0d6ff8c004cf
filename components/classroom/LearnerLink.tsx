import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { NamedLearner } from "../../lib/classroom/summary.ts";

export const ClassPath = createContext("");

export function LearnerLink({ id, name }: NamedLearner): JSX.Element {
  return <a href={`${useContext(ClassPath)}/learners/${id}`}>{name}</a>;
}

/** The heading of a learner's row in a table. */
export function LearnerCell(learner: NamedLearner): JSX.Element {
  return (
    <th scope="row" class="learner" title={learner.need?.reason}>
      {learner.need && <span class="flag" role="img" aria-label="Needs help:">!</span>}
      <LearnerLink {...learner} />
    </th>
  );
}
