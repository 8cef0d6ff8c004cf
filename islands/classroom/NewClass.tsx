import type { JSX } from "preact";
import { callApi } from "../../components/api.ts";
import { ErrorNotice } from "../../components/Notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { LONGEST_CLASS_NAME } from "../../lib/server/classroom/names.ts";
import type { ClassView } from "../../lib/server/classroom/views.ts";

async function create(path: string, body?: object): Promise<void> {
  const { id } = await callApi<ClassView>("POST", path, body);
  location.assign(`/classes/${id}`);
}

export function NewClassForm(): JSX.Element {
  const { busy, error, attempt } = useAction();
  function submit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const name = new FormData(event.currentTarget).get("name");
    attempt(() => create("/classes", { name }));
  }
  return (
    <form class="stack" onSubmit={submit}>
      <div class="field-and-button">
        <label class="field">
          Name of the class
          <input name="name" maxLength={LONGEST_CLASS_NAME} autocomplete="off" required />
        </label>
        <button type="submit" class="primary" disabled={busy}>Create</button>
      </div>
      <ErrorNotice message={error} />
    </form>
  );
}

export function DemoButton({ existing }: { existing: string | null }): JSX.Element {
  const { busy, error, attempt } = useAction();
  const open = (): unknown =>
    existing ? location.assign(`/classes/${existing}`) : attempt(() => create("/classes/demo"));
  return (
    <>
      <p>
        <button type="button" disabled={busy} onClick={open}>
          {busy ? "Simulating…" : "Open the demo class"}
        </button>
      </p>
      <ErrorNotice message={error} />
    </>
  );
}
