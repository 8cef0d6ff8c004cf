import type { JSX } from "preact";
import { f1 } from "../../lib/bayes/confusion.ts";
import type { Candidate } from "../../lib/bayes/lab/workbench.ts";
import { describeRule } from "../../lib/bayes/rule-text.ts";
import { describeSettings } from "../../lib/bayes/settings.ts";
import { Panel } from "./Panel.tsx";
import type { LabState } from "./state.ts";

/** The visitor against the tuner: on the folds first, and then on the test split. */
export function TunerComparison({ lab }: { lab: LabState }): JSX.Element {
  const { validation } = lab.confusions.value!;
  const tunerResults = lab.tunerResults.value;
  const revealed = lab.revealed.value;
  const comparing = lab.comparing.value;
  const looks = lab.looksAtTest.value;
  const { test } = lab.session.value!.overview.texts;
  const candidates: [string, Candidate][] = [["You", { choices: lab.choices.value, validation }]];
  if (tunerResults) {
    candidates.push(["The tuner's line (dashed)", tunerResults.line], [
      "The tuner, free to change all",
      tunerResults.tuned,
    ]);
  }

  return (
    <section class="card stack lab-tuner" aria-labelledby="lab-contest">
      <h2 id="lab-tuner">Can you beat the tuner?</h2>
      <p class="muted">
        It searches the same controls and sees the same folds. When you are content, settle it on
        the {test.toLocaleString("en")} test texts, which neither of you has seen.
      </p>
      <table aria-label="You and the tuner">
        <thead>
          <tr>
            <th scope="col">Classifier</th>
            <th scope="col" class="number">Validation F1</th>
            <th scope="col" class="number">Test F1</th>
          </tr>
        </thead>
        <tbody>
          {candidates.map(([name, { choices, validation }], at) => (
            <tr key={name}>
              <th scope="row">
                {name} {at > 0 && (
                  <button
                    type="button"
                    class="small"
                    aria-label={`Use this: ${name}`}
                    onClick={() => lab.choose(choices)}
                  >
                    Use this
                  </button>
                )}
                <small>{describeSettings(choices.settings)}</small>
                <small>{describeRule(choices.rule)}</small>
              </th>
              <td class="number">{f1(validation).toFixed(3)}</td>
              <td class="number">
                {revealed ? f1(revealed.confusions[at]).toFixed(3) : <small>hidden</small>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="cluster">
        <button
          type="button"
          class={comparing ? undefined : "primary"}
          onClick={() => lab.comparing.value = !comparing}
        >
          {!comparing ? "Ask the tuner" : tunerResults ? "Hide the tuner" : "Tuning…"}
        </button>
        <button
          type="button"
          class={comparing ? "primary" : undefined}
          onClick={() => lab.reveal()}
        >
          Reveal the test split
        </button>
      </div>
      {looks > 1 && (
        <p class="notice warning">
          That makes {looks}{" "}
          looks at the test split. Choosing by it turns it into a second validation set, and its F1
          into a boast.
        </p>
      )}
      {revealed && (
        <Panel lab={lab} plot="test" cloud={revealed.cloud} confusion={revealed.confusions[0]} />
      )}
    </section>
  );
}
