import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Upload } from "../../lib/server/store/uploads.ts";
import { mayHoldTable } from "../../lib/tables/file-names.ts";
import { callApi } from "../api.ts";
import { ErrorNotice } from "../Notices.tsx";
import { useAction } from "../use-action.ts";

interface Props {
  readonly label: string;
  readonly hint: string;
  readonly upload?: Upload;
  /** Takes several files or a folder, as one class. */
  readonly takesSeveral?: boolean;
  /** The upload that the files join. */
  readonly addTo?: Upload;
  readonly limitMegabytes: number;
  onUpload(upload: Upload): void;
}

/** The file input covers the whole box, so dropping, clicking and the keyboard all come with it. */
export function FileDrop(
  { label, hint, upload, takesSeveral, addTo, limitMegabytes, onUpload }: Props,
): JSX.Element {
  const { busy, error, attempt } = useAction();
  const [over, setOver] = useState(false);
  const folder = useRef<HTMLInputElement>(null);

  async function send(input: HTMLInputElement): Promise<void> {
    const files = [...input.files ?? []].filter(({ name }) =>
      !input.webkitdirectory || mayHoldTable(name)
    );
    const [file] = files;
    if (!input.files?.length) return;
    await attempt(async () => {
      if (file === undefined) throw new Error("That folder holds no tables.");
      if (files.reduce((sum, { size }) => sum + size, 0) > limitMegabytes * 1e6) {
        throw new Error(
          `${
            files.length > 1 ? "The whole" : `"${file.name}"`
          } is larger than the limit of ${limitMegabytes} MB. ` +
            "Zip it, or start the server with a larger --max-upload.",
        );
      }
      const form = new FormData();
      for (const one of files) {
        form.append("file", one, one.webkitRelativePath.replace(/^[^/]*\//, "") || one.name);
      }
      const query = new URLSearchParams({ name: file.name, ...addTo && { "add-to": addTo.id } });
      onUpload(await callApi("POST", `/uploads?${query}`, files.length > 1 ? form : file));
    });
    // Otherwise choosing the same file again, once mended, would be no change.
    input.value = "";
  }

  return (
    <>
      <div class={`drop ${over ? "over" : ""} ${upload ?? addTo ? "filled" : ""}`}>
        <input
          type="file"
          multiple={takesSeveral}
          aria-label={label}
          title=""
          onChange={(event) => send(event.currentTarget)}
          onDragEnter={() => setOver(true)}
          onDragLeave={() => setOver(false)}
          onDrop={() => setOver(false)}
        />
        <strong role="status">
          {busy
            ? "Sending…"
            : upload?.name ?? (addTo
              ? label
              : `Drop ${
                takesSeveral ? "files here, or choose them" : "a file here, or choose one"
              }`)}
        </strong>
        <small>{upload ? "Drop or choose another file to replace it." : hint}</small>
      </div>
      {takesSeveral && !upload && !addTo && (
        <p>
          <button type="button" class="small" onClick={() => folder.current!.click()}>
            Choose a folder
          </button>
          <input
            ref={folder}
            type="file"
            hidden
            {...{ webkitdirectory: true }}
            onChange={(event) => send(event.currentTarget)}
          />
        </p>
      )}
      <ErrorNotice message={error} />
    </>
  );
}
