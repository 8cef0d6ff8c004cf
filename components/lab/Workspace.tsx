import type { JSX } from "preact";
import { f1 } from "../../lib/bayes/confusion.ts";
import { START } from "../../lib/bayes/lab/choices.ts";
import type { Scored } from "../../lib/bayes/lab/workbench.ts";
import { inFields } from "../../lib/settings/fields.ts";
import { Select } from "./Fields.tsx";
import { Inspector } from "./Inspector.tsx";
import { ModelControls } from "./ModelControls.tsx";
import { Panel } from "./Panel.tsx";
import { RuleControls } from "./RuleControls.tsx";
import type { LabState } from "./state.ts";

/** The controls and plots for a corpus that is open. */
export function Workspace({ lab }: { lab: LabState }): JSX.Element {
  const scored = lab.scored.value;
  const problem = lab.problem.value;
  return (
    <>
      <Toolbar lab={lab} />
      {[...lab.notes.value, ...lab.session.value!.overview.notices.map(inFields)].map((
        warning,
      ) => <p key={warning} class="notice warning">{warning}</p>)}
      <div class="lab-bench">
        <div class="lab-column">
          {scored && <RuleControls lab={lab} ranges={scored.ranges} />}
          <ModelControls key="model" lab={lab} />
        </div>
        <div class="lab-column">
          {problem && <p class="notice danger lab-problem" role="alert">{problem}</p>}
          {scored && <Plots lab={lab} scored={scored} />}
          {scored && <Inspector lab={lab} cloud={scored.validation} />}
        </div>
      </div>
    </>
  );
}

function Toolbar({ lab }: { lab: LabState }): JSX.Element {
  const { source, overview: { categories, texts } } = lab.session.value!;
  const { category } = lab.experiment.value;

  function startAgain(): void {
    lab.start({ ...START, category });
    lab.chooseCategory(category);
  }

  return (
    <div class="cluster lab-toolbar">
      <Select
        label="Class"
        value={category}
        options={categories.map((
          { name, examples },
        ) => [name, `${name} (${examples.toLocaleString("en")})`])}
        onChange={(name) => {
          lab.notes.value = [];
          lab.chooseCategory(name);
        }}
      />
      <p class="muted">
        against the rest of {texts.train.toLocaleString("en")} training texts from {source.name}.
        {" "}
        <a href="#own-texts">Use your own</a>
      </p>
      <label class="choice">
        <input
          type="checkbox"
          checked={lab.flat.value}
          onChange={(event) => lab.flat.value = event.currentTarget.checked}
        />
        Zoom in on the diagonal
      </label>
      <button type="button" class="small" onClick={startAgain}>Start again</button>
    </div>
  );
}

function Plots({ lab, scored }: { lab: LabState; scored: Scored }): JSX.Element {
  const { training, validation } = lab.confusions.value!;
  return (
    <>
      <div class="grid lab-plots card">
        <Panel lab={lab} plot="training" cloud={scored.training} confusion={training} />
        <Panel lab={lab} plot="validation" cloud={scored.validation} confusion={validation} />
      </div>
      <p class="lab-score" role="status" aria-busy={lab.behind.value}>
        Validation F1 <strong>{f1(validation).toFixed(3)}</strong>
      </p>
    </>
  );
}
