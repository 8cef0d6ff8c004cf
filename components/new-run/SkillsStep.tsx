import type { JSX } from "preact";
import { FIT_SETTINGS, MOST_SKILLS } from "../../lib/settings/fitting.ts";
import { whole } from "../../lib/settings/values.ts";
import { counted, listed } from "../../lib/text/wording.ts";
import { type Choice, Choices } from "./Choices.tsx";
import type { StepProps } from "./DataStep.tsx";
import { fieldOf, Fields } from "./Fields.tsx";
import { FileDrop } from "./FileDrop.tsx";
import { type Purpose, skillCount, type SkillSource } from "./draft.ts";
import { QPreview } from "./QPreview.tsx";
import type { Inspecting } from "./use-inspection.ts";

interface Props extends StepProps {
  readonly purpose: Purpose;
  readonly source: SkillSource;
  /** The skills that the data names, if it does. */
  readonly known?: readonly string[] | null;
  /** The answers, read with the Q-matrix file. */
  readonly matching: Inspecting;
}

const COUNT = fieldOf("skills", {
  ...FIT_SETTINGS.skills,
  value: whole(1, MOST_SKILLS),
  help: "How many to fit",
  usual: "3",
});

const SET_NUMBER = {
  value: "number",
  label: "A set number",
  hint: "You say how many, and the fit finds them.",
} as const;

const FROM_FILE = {
  value: "upload",
  label: "From a Q-matrix",
  hint: "A file of which skills each item needs.",
} as const;

function choicesFor({ purpose, known }: Props): Choice<SkillSource>[] {
  const own = known &&
    { label: "The data's own", hint: `It comes with ${counted(known.length, "skill")}.` };
  if (purpose === "practice") {
    const none = {
      label: "Find them for me",
      hint: "From the outcomes and the order of practice, if any map beats one skill.",
    };
    return [{ value: "auto", ...own ?? none }, SET_NUMBER, FROM_FILE];
  }
  return [
    { value: "auto", label: "Find them for me", hint: "As many skills as the answers support." },
    SET_NUMBER,
    ...own ? [{ value: "data", ...own } as const] : [],
    FROM_FILE,
  ];
}

export function SkillsStep(props: Props): JSX.Element {
  const { draft, change, purpose, source, known, matching, limitMegabytes } = props;
  const usesOwn = source === (purpose === "practice" ? "auto" : "data");
  return (
    <>
      <h2>Skills</h2>
      <Choices
        legend="Where the skills come from"
        choices={choicesFor(props)}
        value={source}
        onChange={(skillSource) => change({ skillSource })}
      />
      {usesOwn && known && <p class="muted">The skills are {listed(known)}.</p>}
      {source === "number" && (
        <Fields
          fields={[COUNT]}
          values={{ skills: skillCount(draft) }}
          onChange={(count) => change({ settings: { ...draft.settings, ...count } })}
        />
      )}
      {source === "upload" && (
        <FileDrop
          label="Q-matrix file"
          hint="A row for each item and a column of 0 and 1 for each skill, or two columns: item and skill."
          upload={draft.qUpload}
          limitMegabytes={limitMegabytes}
          onUpload={(qUpload) => change({ qUpload })}
        />
      )}
      {source === "upload" && draft.qUpload && <QPreview {...matching} />}
    </>
  );
}
