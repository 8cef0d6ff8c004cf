import type { VNode } from "preact";
import type { Analysis } from "../../analysis/types.ts";
import { fitNotices } from "../../analysis/words.ts";
import { PAPER } from "../../experiments/reproduction/published.ts";
import { isLearning } from "../../models/methods.ts";
import { counted } from "../../text/wording.ts";
import { renderPage, Section } from "../page.tsx";
import { Stats } from "../stats.tsx";
import { SECTIONS } from "./sections.ts";
import { REPORT_STYLES } from "./styles.ts";
import { Notices } from "../notices.tsx";

/** A model's report: one HTML page that runs no script and needs no other file. */
export function renderReport(analysis: Analysis, title = "Skill report"): string {
  const sections = SECTIONS.filter(({ applies }) => applies(analysis));
  return renderPage(
    {
      title,
      contents: Object.fromEntries(sections.map(({ id, title }) => [id, title])),
      footer: describeModel(analysis),
      styles: REPORT_STYLES,
    },
    <>
      <Notices of={fitNotices(analysis)} />
      <Counts analysis={analysis} />
      {sections.map(({ id, title, Part }) => (
        <Section key={id} id={id} title={title}>
          <Part analysis={analysis} />
        </Section>
      ))}
    </>,
  );
}

export function Counts({ analysis: { counts, skills } }: { analysis: Analysis }): VNode {
  const { students, items, responses } = counts;
  return (
    <Stats
      figures={{ Students: students, Items: items, Answers: responses, Skills: skills.length }}
    />
  );
}

function describeModel(analysis: Analysis): string {
  const { method, skills, training } = analysis;
  const [count, fitted] = [counted(skills.length, "skill"), `fitted by the ${method} method.`];
  if (isLearning(analysis)) return `${count}, ${fitted}`;
  const source = training.expertQ ? "named by a Q-matrix" : "learned from the answers";
  return `${count}, ${source}, ${fitted} The model follows ${PAPER}.`;
}
