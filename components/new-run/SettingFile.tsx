import type { JSX } from "preact";
import { callApi } from "../api.ts";

/** Has the server read a file, or cells pasted from a spreadsheet, as a setting's value. */
export async function readSetting(key: string, content: Blob): Promise<unknown> {
  const name = encodeURIComponent(content instanceof File ? content.name : "What was pasted");
  return (await callApi<{ value: unknown }>("POST", `/settings/${key}?name=${name}`, content))
    .value;
}

export function FileButton(
  { label, onFile }: { label: string; onFile(file: File): void },
): JSX.Element {
  function take(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    if (file) onFile(file);
    // Otherwise choosing the same file again, once mended, would be no change.
    input.value = "";
  }
  return (
    <label class="button small">
      Choose a file
      <input
        type="file"
        class="visually-hidden"
        aria-label={`${label}, from a file`}
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}
