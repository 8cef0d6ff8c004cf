import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { type Choices, toCommand } from "../../lib/bayes/lab/choices.ts";
import { currentAddress } from "../course/address.ts";
import type { LabState } from "./state.ts";

/** The visitor's work as a classifier, a command or a link. */
export function Export({ lab }: { lab: LabState }): JSX.Element {
  const { source } = lab.session.value!;
  const choices = lab.choices.value;
  const isOwn = source.kind !== "reuters";
  const command = toCommand(
    choices,
    isOwn ? source.name : undefined,
    source.kind === "file" ? source.layout : {},
  );
  const shared = useSignal<{ choices: Choices; link: string; isCopied: boolean } | undefined>(
    undefined,
  );

  const download = (): Promise<void> =>
    lab.attempt(async (bench) => {
      const bytes = await bench.classifierFile(choices) as Uint8Array<ArrayBuffer>;
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([bytes], { type: "application/json" }));
      link.download = `${choices.category}.classifier.json`;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    });

  async function share(): Promise<void> {
    const link = Object.assign(currentAddress(), { hash: "" }).href;
    // A school's server is often plain HTTP, where a page has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    shared.value = { choices, link, isCopied };
  }

  return (
    <section class="card stack" aria-labelledby="lab-take">
      <h2 id="lab-take">Take it with you</h2>
      <p>
        Download your classifier, and label new texts with{" "}
        <code>skillspace classify</code>. It knows one class: it tells{" "}
        <strong>
          <bdi>{choices.category}</bdi>
        </strong>{" "}
        from the rest, and gives the rest no label.
      </p>
      <p>
        This command gives the counts that you see here. Without{" "}
        <code>--category</code>, it learns every class.
      </p>
      <pre class="lab-command">{command.split(/(?= --)/).map((part, at) => <span key={at}>{part}</span>)}</pre>
      <div class="cluster">
        <button type="button" onClick={download}>Download the classifier</button>
        <button type="button" disabled={isOwn} onClick={share}>Share a link</button>
        {isOwn && <small>No link can show your own texts.</small>}
      </div>
      {shared.value?.choices === choices && (
        <div class="field">
          <span role="status">
            {shared.value.isCopied ? "The link is copied." : "Copy this link."}
          </span>
          <input
            aria-label="Link"
            readOnly
            value={shared.value.link}
            onFocus={(event) => event.currentTarget.select()}
          />
        </div>
      )}
    </section>
  );
}
