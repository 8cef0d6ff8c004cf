import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Range } from "../../lib/bayes/view.ts";

interface SliderProps {
  readonly label: string;
  readonly value: number;
  /** What the slider spans. The field takes any value that `refuse` lets through. */
  readonly range: Range;
  /** Absent for a logarithmic slider. */
  readonly step?: number;
  readonly whole?: boolean;
  /** Says what is wrong with a typed value, if anything. */
  readonly refuse?: (value: number) => string | undefined;
  readonly onChange: (value: number) => void;
  /** A hint. */
  readonly children?: ComponentChildren;
}

const LOG_STEP = 0.05;

/** A slider and a number field, kept in step. */
export function Slider(
  { label, value, range, step, whole, refuse, onChange, children }: SliderProps,
): JSX.Element {
  const id = useId();
  /** Half-typed text, which must not be replaced under the typist's fingers. */
  const draft = useSignal<{ text: string; fault?: string } | undefined>(undefined);
  const fault = draft.value?.fault;
  const toTrack = step ? (number: number): number => number : Math.log10;
  const stride = step ?? LOG_STEP;

  function slide(position: number): void {
    const next = step ? position : Number((10 ** position).toPrecision(2));
    // Whole numbers are further apart than the track's steps, where a key press would stall.
    const stalled = whole && Math.round(next) === value;
    const nudge = stalled && !step ? Math.sign(position - toTrack(value)) : 0;
    draft.value = undefined;
    onChange(whole ? Math.max(range.min, Math.round(next) + nudge) : next);
  }

  function type({ value: text, valueAsNumber: typed }: HTMLInputElement): void {
    const fault = Number.isFinite(typed) ? refuse?.(typed) : "Type a number.";
    draft.value = { text, fault };
    if (!fault) onChange(typed);
  }

  const onGrid = (end: number, outwards: (steps: number) => number): string =>
    (outwards(toTrack(end) / stride) * stride).toFixed(4);
  return (
    <div class="lab-slider">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="number"
        step={whole ? 1 : "any"}
        value={draft.value?.text ?? value}
        aria-invalid={fault !== undefined}
        aria-describedby={`${id}-hint`}
        onInput={(event) => type(event.currentTarget)}
        onBlur={() => draft.value = undefined}
      />
      <input
        type="range"
        aria-label={`${label} slider`}
        aria-valuetext={String(value)}
        min={onGrid(range.min, Math.floor)}
        max={onGrid(range.max, Math.ceil)}
        step={stride}
        value={toTrack(value)}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
      />
      <small id={`${id}-hint`} class={fault && "fault"}>{fault ?? children}</small>
    </div>
  );
}

interface SelectProps<T extends string> {
  readonly label: string;
  readonly value: T;
  readonly options: readonly (readonly [value: T, text: string])[];
  readonly onChange: (value: T) => void;
}

export function Select<T extends string>(
  { label, value, options, onChange }: SelectProps<T>,
): JSX.Element {
  const id = useId();
  return (
    <div class="lab-select">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([option, text]) => <option key={option} value={option}>{text}</option>)}
      </select>
    </div>
  );
}
