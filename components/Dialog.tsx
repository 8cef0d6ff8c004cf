import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { ErrorNotice } from "./Notices.tsx";
import { useAction } from "./use-action.ts";

interface Props {
  /** The text of the button that opens it. */
  readonly opener: string;
  readonly title: string;
  /** The text of the button that goes ahead. */
  readonly confirm: string;
  readonly dangerous?: boolean;
  readonly children: ComponentChildren;
  onConfirm(form: FormData): Promise<unknown>;
}

/** A button that asks before it acts. If the action fails, the form stays open and says why. */
export function Dialog(
  { opener, title, confirm, dangerous, children, onConfirm }: Props,
): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const { busy, error, attempt } = useAction();
  function submit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    attempt(() => onConfirm(form));
  }
  return (
    <>
      <button type="button" class="small" onClick={() => dialog.current!.showModal()}>
        {opener}
      </button>
      <dialog ref={dialog} class="card" aria-label={title}>
        <form class="stack" onSubmit={submit}>
          <h2>{title}</h2>
          {children}
          <ErrorNotice message={error} />
          <p class="cluster spread">
            <button type="button" onClick={() => dialog.current!.close()}>Go back</button>
            <button type="submit" class={dangerous ? "danger" : "primary"} disabled={busy}>
              {confirm}
            </button>
          </p>
        </form>
      </dialog>
    </>
  );
}
