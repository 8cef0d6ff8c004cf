import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { callApi } from "../../components/api.ts";
import { ImportPreview } from "../../components/banks/ImportPreview.tsx";
import { ErrorNotice } from "../../components/Notices.tsx";
import { goTo, useAction } from "../../components/use-action.ts";
import { BANK_LIMITS } from "../../lib/banks/question.ts";
import type { Preview } from "../../lib/server/banks/preview.ts";
import type { BankView } from "../../lib/server/banks/views.ts";
import { LONGEST_CLASS_NAME } from "../../lib/server/classroom/names.ts";
import { counted } from "../../lib/text/wording.ts";

/** Previews a file, and then adds its questions to the bank with this id, or to a new one. */
export default function ImportQuestions({ bank }: { bank: string | null }): JSX.Element {
  const [read, setRead] = useState<{ name: string; preview: Preview }>();
  const [reading, saving] = [useAction(), useAction()];

  async function preview(input: HTMLInputElement): Promise<void> {
    const [file] = input.files!;
    // A file that has been mended can then be chosen again.
    input.value = "";
    if (!file) return;
    setRead(undefined);
    saving.clear();
    if (file.size > BANK_LIMITS.fileBytes) {
      throw new Error(
        `${file.name} is larger than the limit of ${BANK_LIMITS.fileBytes / 1e6} MB.`,
      );
    }
    const path = `/banks/preview?${new URLSearchParams({ name: file.name })}`;
    setRead({ name: file.name, preview: await callApi<Preview>("POST", path, file) });
  }

  async function save(form: FormData): Promise<unknown> {
    const questions = read!.preview.taken.map(({ question }) =>
      form.has("passages") ? question : { ...question, passage: "" }
    );
    if (bank) return callApi("POST", `/banks/${bank}/questions`, { questions }).then(() => goTo());
    const made = await callApi<BankView>("POST", "/banks", { name: form.get("name"), questions });
    return goTo(made.address);
  }

  return (
    <section class="card stack import">
      <h2>Import questions</h2>
      <label class="field">
        Moodle XML, a QTI zip from Canvas, GIFT or a spreadsheet
        <input
          type="file"
          disabled={reading.busy}
          onChange={({ currentTarget }) => reading.attempt(() => preview(currentTarget))}
        />
      </label>
      <small>
        Start from the template, as <a href="/api/banks/template?format=csv">a spreadsheet</a> or as
        {" "}
        <a href="/api/banks/template?format=gift">GIFT</a>. A bank holds up to{" "}
        {counted(BANK_LIMITS.questions, "question")} on{" "}
        {counted(BANK_LIMITS.skills, "skill")}, and a file may have {BANK_LIMITS.fileBytes / 1e6}
        {" "}
        MB.
      </small>
      {reading.busy && <p role="status">Reading…</p>}
      <ErrorNotice message={reading.error} />
      {read && (
        <ImportPreview {...read}>
          <form class="stack" {...saving.form(save)}>
            {!bank && (
              <label class="field">
                Name of the bank
                <input
                  name="name"
                  defaultValue={read.name.replace(/\.\w+$/, "").slice(0, LONGEST_CLASS_NAME)}
                  maxLength={LONGEST_CLASS_NAME}
                  required
                />
              </label>
            )}
            {read.preview.taken.some(({ question }) => question.passage) && (
              <label class="choice">
                <input type="checkbox" name="passages" defaultChecked />
                Keep the passages and instructions above the questions
              </label>
            )}
            <ErrorNotice message={saving.error} />
            <p class="cluster">
              <button type="submit" class="primary" disabled={saving.busy}>
                Save {counted(read.preview.taken.length, "question")}
              </button>
              {bank && (
                <small>
                  Those that the bank has already are not added again. A changed one is added beside
                  the old.
                </small>
              )}
            </p>
          </form>
        </ImportPreview>
      )}
    </section>
  );
}
