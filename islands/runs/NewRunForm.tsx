import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { callApi } from "../../components/api.ts";
import { Choices } from "../../components/new-run/Choices.tsx";
import { DataStep } from "../../components/new-run/DataStep.tsx";
import { type Draft, skillSettings } from "../../components/new-run/draft.ts";
import { Fields, type Option } from "../../components/new-run/Fields.tsx";
import { PurposeStep } from "../../components/new-run/PurposeStep.tsx";
import { qRefusal } from "../../components/new-run/QPreview.tsx";
import { CUT, groupFields } from "../../components/new-run/review-fields.ts";
import { advancedFields, EFFORT } from "../../components/new-run/run-fields.ts";
import { SkillsStep } from "../../components/new-run/SkillsStep.tsx";
import { usePlan } from "../../components/new-run/use-plan.ts";
import { ErrorNotice } from "../../components/Notices.tsx";
import { goTo, useAction } from "../../components/use-action.ts";
import { useHistoryState } from "../../components/use-history-state.ts";
import type { Inspection } from "../../lib/server/jobs/inspect.ts";
import type { Run } from "../../lib/server/runs/types.ts";

const KINDS = [
  { value: "fit", label: "Fit a model", hint: "Each student's skills, and what each item needs." },
  {
    value: "dimensions",
    label: "Count the skills",
    hint: "Try several numbers on held-out answers.",
  },
  {
    value: "reproduce",
    label: "Reproduce the paper",
    hint: "Its tables and figures, from new data.",
  },
] as const;

export interface NewRunProps {
  readonly start: Draft;
  readonly limitMegabytes: number;
  /** Finished fits, as options for the anchor. */
  readonly models: readonly Option[];
}

export default function NewRunForm({ start, limitMegabytes, models }: NewRunProps): JSX.Element {
  const [draft, setDraft] = useHistoryState("draft", start);
  const { busy, error, attempt, clear, form } = useAction();
  function change(changes: Partial<Draft>): void {
    setDraft((old) => ({ ...old, ...changes }));
    clear();
  }
  const { kind } = draft;
  const plan = usePlan(draft);
  const { data, purpose, method, skillSource, usesQFile, inspecting } = plan;
  const settings: Draft["settings"] = { ...draft.settings, method };
  const advanced = advancedFields(kind, settings, models);
  const isUpload = kind === "fit" && draft.source === "upload";
  const groups = isUpload && purpose === "test"
    ? groupFields(draft.reading, inspecting.inspection)
    : [];
  const cut = plan.takesCut ? [CUT] : [];

  async function submit(): Promise<void> {
    if (kind !== "reproduce" && !data) throw new Error("Choose a file of answers first.");
    if (usesQFile && !draft.qUpload) throw new Error("Choose a Q-matrix file first.");
    // A file that cannot be read is refused here, where it can be mended, not as a failed run.
    if (usesQFile || inspecting.error) {
      const inspection = await callApi<Inspection>("POST", "/inspect", plan.question);
      if (usesQFile && qRefusal({ inspection })) throw new Error(qRefusal({ inspection }));
    }
    const shown = [...kind === "reproduce" ? [EFFORT] : [], ...cut, ...advanced];
    const run = await callApi<Run>("POST", "/runs", {
      kind,
      name: draft.name.trim() || undefined,
      data,
      ...kind === "fit" && { skillNames: draft.skillNames },
      ...Object.fromEntries(shown.map(({ key }) => [key, settings[key]])),
      ...kind === "fit" && skillSettings(draft, skillSource, method),
    });
    await goTo(`/runs/${run.id}`);
  }

  // What is found in the data settles the rest of the request, so an early start waits for it.
  const [waiting, setWaiting] = useState(false);
  useEffect(() => {
    if (!waiting || inspecting.busy) return;
    setWaiting(false);
    attempt(submit);
  }, [waiting, inspecting.busy]);

  const step = { draft, change, limitMegabytes };
  const values = {
    values: settings,
    onChange: (settings: Draft["settings"]) => change({ settings }),
  };
  const hadChanges = advancedFields(start.kind, start.settings, models)
    .some(({ key }) => start.settings[key] !== undefined);
  return (
    <form
      class="stack new-run"
      {...form(() => Promise.resolve(setWaiting(true)))}
      onInvalidCapture={reveal}
    >
      <Choices
        legend="Kind of run"
        choices={KINDS}
        value={kind}
        onChange={(kind) => change({ kind })}
      />
      {kind !== "reproduce" && <DataStep {...step} inspecting={inspecting} />}
      {kind === "fit" && <PurposeStep {...step} purpose={purpose} sign={plan.sign} />}
      {groups.length + cut.length > 0 && (
        <section class="card stack">
          <h2>
            {groups.length > 0 ? "Groups and decisions" : "Decisions"} <small>optional</small>
          </h2>
          {groups.length > 0 && (
            <Fields
              fields={groups}
              values={draft.reading}
              onChange={(reading) => change({ reading })}
            />
          )}
          <Fields fields={cut} {...values} />
        </section>
      )}
      <section class="card stack">
        {kind === "fit"
          ? (
            <SkillsStep
              {...step}
              purpose={purpose}
              source={skillSource}
              known={inspecting.inspection?.skills}
              matching={plan.matching}
            />
          )
          : <h2>Settings</h2>}
        {kind === "reproduce" && <Fields fields={[EFFORT]} {...values} />}
        <details open={kind === "dimensions" || hadChanges}>
          <summary>All settings</summary>
          <Fields fields={advanced} {...values} />
        </details>
      </section>
      <ErrorNotice message={error} />
      <div class="launch">
        <label class="field">
          Name (optional)
          <input
            value={draft.name}
            maxLength={200}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </label>
        <button type="submit" class="primary large" disabled={busy || waiting}>
          Start the run
        </button>
      </div>
    </form>
  );
}

/** A browser cannot point at a wrong field while it is folded away. */
function reveal({ target }: Event): void {
  (target as Element).closest("details")?.setAttribute("open", "");
}
