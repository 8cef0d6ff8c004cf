import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Upload } from "../../lib/server/store/uploads.ts";
import { callApi } from "../api.ts";
import { ErrorNotice } from "../Notices.tsx";
import { useAction } from "../use-action.ts";

interface Props {
  readonly label: string;
  readonly hint: string;
  readonly upload?: Upload;
  readonly limitMegabytes: number;
  onUpload(upload: Upload): void;
}

/** The file input covers the whole box, so dropping, clicking and the keyboard all come with it. */
export function FileDrop({ label, hint, upload, limitMegabytes, onUpload }: Props): JSX.Element {
  const { busy, error, attempt } = useAction();
  const [over, setOver] = useState(false);

  async function send(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (file === undefined) return;
    await attempt(async () => {
      if (file.size > limitMegabytes * 1e6) {
        throw new Error(
          `"${file.name}" is larger than the limit of ${limitMegabytes} MB. ` +
            "Zip it, or start the server with a larger --max-upload.",
        );
      }
      onUpload(await callApi("POST", `/uploads?name=${encodeURIComponent(file.name)}`, file));
    });
    // Otherwise choosing the same file again, once mended, would be no change.
    input.value = "";
  }

  return (
    <>
      <div class={`drop ${over ? "over" : ""} ${upload ? "filled" : ""}`}>
        <input
          type="file"
          aria-label={label}
          title=""
          onChange={(event) => send(event.currentTarget)}
          onDragEnter={() => setOver(true)}
          onDragLeave={() => setOver(false)}
          onDrop={() => setOver(false)}
        />
        <strong role="status">
          {busy ? "Sending…" : upload?.name ?? "Drop a file here, or choose one"}
        </strong>
        <small>{upload ? "Drop or choose another file to replace it." : hint}</small>
      </div>
      <ErrorNotice message={error} />
    </>
  );
}
