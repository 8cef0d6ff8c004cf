import type { JSX } from "preact";
import { callApi } from "../../components/api.ts";
import { Dialog } from "../../components/Dialog.tsx";
import { goTo } from "../../components/use-action.ts";
import type { BankView, ExportView } from "../../lib/server/banks/views.ts";
import { LONGEST_CLASS_NAME } from "../../lib/server/classroom/names.ts";

export function NewBank(): JSX.Element {
  async function create(form: FormData): Promise<void> {
    const { address } = await callApi<BankView>("POST", "/banks", { name: form.get("name") });
    await goTo(address);
  }
  return (
    <Dialog opener="Start an empty bank" title="Start a bank" confirm="Create" onConfirm={create}>
      <NameField name="" />
    </Dialog>
  );
}

export function BankActions(
  { bank: { id, name, size }, exports }: { bank: BankView; exports: readonly ExportView[] },
): JSX.Element {
  const path = `/banks/${id}`;
  return (
    <div class="cluster">
      {size > 0 &&
        exports.map(({ format, label }) => (
          <a key={format} class="button small" href={`/api${path}/export?format=${format}`}>
            Export {label}
          </a>
        ))}
      <Dialog
        opener="Rename"
        title="Rename this bank"
        confirm="Rename"
        onConfirm={(form) => callApi("PATCH", path, { name: form.get("name") }).then(() => goTo())}
      >
        <NameField name={name} />
      </Dialog>
      <Dialog
        opener="Delete"
        title={`Delete “${name}”?`}
        confirm="Delete for good"
        dangerous
        onConfirm={() => callApi("DELETE", path).then(() => goTo("/banks"))}
      >
        <p>
          It cannot be undone. A question that was answered keeps its wording and key for its
          class’s export, until that class is deleted.
        </p>
      </Dialog>
    </div>
  );
}

export function DeleteQuestion({ bank, id }: { bank: string; id: string }): JSX.Element {
  const path = `/banks/${bank}`;
  return (
    <Dialog
      opener="Delete"
      title="Delete this question?"
      confirm="Delete for good"
      dangerous
      onConfirm={() => callApi("DELETE", `${path}/questions/${id}`).then(() => goTo(path))}
    >
      <p>
        Past attempts at it stay in exports, but no longer count in profiles. It cannot be undone.
      </p>
    </Dialog>
  );
}

function NameField({ name }: { name: string }): JSX.Element {
  return (
    <label class="field">
      Name
      <input name="name" defaultValue={name} maxLength={LONGEST_CLASS_NAME} required />
    </label>
  );
}
