import type { JSX } from "preact";
import { callApi } from "../../components/api.ts";
import { Dialog } from "../../components/Dialog.tsx";
import { ErrorNotice } from "../../components/Notices.tsx";
import { goTo, useAction } from "../../components/use-action.ts";
import type { Run } from "../../lib/server/runs/types.ts";
import { parseShare } from "../../lib/settings/review.ts";

interface Props {
  readonly id: string;
  readonly name: string;
  /** The model's skills, once there is a model. */
  readonly skills?: readonly string[];
}

export function RenameRun({ id, name, skills }: Props): JSX.Element {
  // Only what was edited is sent, since another tab may have changed the rest.
  async function rename(form: FormData): Promise<void> {
    const edited = form.getAll("skill").map((typed, at) => [skills![at], typed])
      .filter(([present, typed]) => present !== typed);
    await callApi("PATCH", `/runs/${id}`, {
      ...form.get("name") !== name && { name: form.get("name") },
      ...edited.length > 0 && { skills: Object.fromEntries(edited) },
    });
    await goTo();
  }
  return (
    <Dialog
      opener="Rename"
      title={skills ? "Rename the run and its skills" : "Rename the run"}
      confirm="Save"
      onConfirm={rename}
    >
      <label class="field">
        Run
        <input name="name" defaultValue={name} required maxLength={200} />
      </label>
      {skills?.map((skill, at) => (
        <label class="field" key={at}>
          Skill {at + 1}
          <input name="skill" defaultValue={skill} required />
        </label>
      ))}
    </Dialog>
  );
}

export function SetCut({ id, cut }: { id: string; cut?: number }): JSX.Element {
  async function save(form: FormData): Promise<void> {
    const typed = String(form.get("cut")).trim();
    await callApi("PATCH", `/runs/${id}`, { cut: typed ? parseShare(typed) || typed : null });
    await goTo();
  }
  return (
    <Dialog
      opener={cut ? "Change the cut" : "Set a cut"}
      title="Who passes?"
      confirm="Save"
      onConfirm={save}
    >
      <label class="field">
        Cut score
        <input name="cut" defaultValue={cut ? `${+(100 * cut).toFixed(6)}%` : ""} />
        <small>The share of the marks that passes, such as 60%. Leave it empty for none.</small>
      </label>
    </Dialog>
  );
}

export function SetMastery({ id, mastery }: { id: string; mastery: number }): JSX.Element {
  async function save(form: FormData): Promise<void> {
    const typed = String(form.get("mastery")).trim();
    await callApi("PATCH", `/runs/${id}`, { mastery: parseShare(typed) || typed });
    await goTo();
  }
  return (
    <Dialog opener="Set mastery" title="When is a skill mastered?" confirm="Save" onConfirm={save}>
      <label class="field">
        Mastered from a chance of
        <input name="mastery" required defaultValue={`${+(100 * mastery).toFixed(6)}%`} />
        <small>The usual one is 85%. Changing it needs no new fit.</small>
      </label>
    </Dialog>
  );
}

export function DeleteRun({ id, name }: Props): JSX.Element {
  async function remove(): Promise<void> {
    await callApi("DELETE", `/runs/${id}`);
    await goTo("/runs");
  }
  return (
    <Dialog
      opener="Delete"
      title="Delete this run?"
      confirm="Delete for good"
      dangerous
      onConfirm={remove}
    >
      <p>“{name}” and its results will be gone, and so will its file unless another run uses it.</p>
    </Dialog>
  );
}

/** With `changes` it is a small button, for beside a finding. */
export function RunAgain(
  { id, label = "Run it again", changes }: { id: string; label?: string; changes?: object },
): JSX.Element {
  const { busy, error, attempt } = useAction();
  async function again(): Promise<void> {
    const run = await callApi<Run>("POST", `/runs/${id}/again`, changes ?? {});
    await goTo(`/runs/${run.id}`);
  }
  return (
    <>
      <p>
        <button
          type="button"
          class={changes ? "small" : "primary"}
          disabled={busy}
          onClick={() => attempt(again)}
        >
          {label}
        </button>
      </p>
      <ErrorNotice message={error} />
    </>
  );
}
