import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { BANK_LIMITS } from "../../lib/banks/question.ts";
import { LONGEST_ALT } from "../../lib/banks/text/markup.ts";
import { ErrorNotice } from "../Notices.tsx";
import { useAction } from "../use-action.ts";

/** The longer side, in pixels, of a picture that had to be made smaller. */
const SHRUNK_SIDE = 1600;

/** It stands within the editor's form, so it has no form of its own. */
export function AddPicture({ onAdd }: { onAdd(base64: string, alt: string): void }): JSX.Element {
  const [file, alt] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const { busy, error, attempt } = useAction();

  async function add(): Promise<void> {
    const [picture] = file.current!.files!;
    const words = alt.current!.value.trim().replaceAll("]", ")");
    if (!picture) throw new Error("Choose a picture.");
    if (!words) throw new Error("Say what it shows, for learners who cannot see it.");
    onAdd(await base64Of(picture), words);
    file.current!.value = alt.current!.value = "";
  }

  return (
    <details class="add-picture">
      <summary>Add a picture</summary>
      <div class="stack">
        <label class="field">
          A PNG, JPEG, GIF or WebP
          <input ref={file} type="file" accept="image/png,image/jpeg,image/gif,image/webp" />
        </label>
        <label class="field">
          What it shows
          <input ref={alt} maxLength={LONGEST_ALT} />
        </label>
        <ErrorNotice message={error} />
        <p class="cluster">
          <button type="button" class="small" disabled={busy} onClick={() => attempt(add)}>
            Add it to the question
          </button>
          <small>Its mark can then be moved to an option, a hint or any other text.</small>
        </p>
      </div>
    </details>
  );
}

/** A photograph from a phone is over the limit, so it is drawn again smaller. */
async function base64Of(picture: Blob): Promise<string> {
  const image = await createImageBitmap(picture).catch(() => {
    throw new Error("That file is not a PNG, JPEG, GIF or WebP.");
  });
  const { pictureBytes, picturePixels } = BANK_LIMITS;
  if (picture.size <= pictureBytes && image.width * image.height <= picturePixels) {
    const bytes = new Uint8Array(await picture.arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }
  const scale = Math.min(1, SHRUNK_SIDE / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [scale * image.width, scale * image.height];
  const context = canvas.getContext("2d")!;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", 0.85).split(",")[1];
}
