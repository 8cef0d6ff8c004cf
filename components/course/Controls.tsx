import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { formatNumber } from "../../lib/course/format.ts";
import { type Control, fromSteps, toSteps, type Values } from "../../lib/course/plot/controls.ts";
import type { Html } from "../../lib/banks/protocol.ts";
import { readNumber } from "../../lib/banks/read-number.ts";
import { Rich } from "../exercise/Rich.tsx";

/** A change that is still under way. */
export type Phase = "typing" | "dragging";

interface Props {
  controls: Record<string, Control>;
  labels: Record<string, Html>;
  values: Values;
  onChange(changes: Values, phase?: Phase): void;
}

export function Controls(props: Props): JSX.Element {
  const keys = Object.keys(props.controls);
  const folded = keys.filter((key) => props.controls[key].folded);
  return (
    <div class="controls">
      <Groups {...props} keys={keys.filter((key) => !folded.includes(key))} />
      {folded.length > 0 && (
        <details>
          <summary>More controls</summary>
          <div class="controls">
            <Groups {...props} keys={folded} />
          </div>
        </details>
      )}
    </div>
  );
}

function Groups(
  { keys, controls, labels, values, onChange }: Props & { keys: string[] },
): JSX.Element {
  const input = (key: string): JSX.Element => {
    const control = controls[key];
    const Input = control.toggle ? Toggle : Slider;
    return (
      <Input
        key={key}
        name={key}
        control={control}
        label={labels[control.label]}
        value={values[key]}
        onChange={(value, phase) => onChange({ [key]: value }, phase)}
      />
    );
  };
  return (
    <>
      {keys.map((key) => {
        const { group } = controls[key];
        if (!group) return input(key);
        const members = keys.filter((other) => controls[other].group === group);
        return members[0] === key && (
          <fieldset key={key} class="control-group">
            <Rich as="legend" html={labels[group]} />
            {members.map(input)}
          </fieldset>
        );
      })}
    </>
  );
}

interface InputProps {
  name: string;
  control: Control;
  label: Html;
  value: number;
  onChange(value: number, phase?: Phase): void;
}

function Toggle({ name, label, value, onChange }: InputProps): JSX.Element {
  return (
    <label class="choice">
      <input
        type="checkbox"
        autocomplete="off"
        name={name}
        checked={value === 1}
        onChange={(event) => onChange(Number(event.currentTarget.checked))}
      />
      <Rich html={label} />
    </label>
  );
}

function Slider({ name, control, label, value, onChange }: InputProps): JSX.Element {
  const id = useId();
  // Half-typed text such as "0." must not be rewritten under the learner's fingers.
  const [draft, setDraft] = useState<{ text: string; before: number }>();
  const isInRange = (number = NaN): boolean => number >= control.min && number <= control.max;

  function type(text: string): void {
    setDraft({ text, before: draft?.before ?? value });
    const number = readNumber(text);
    // A zero is most often the start of another number.
    if (number && isInRange(number)) onChange(number, "typing");
  }

  function finish(): void {
    if (!draft) return;
    const typed = readNumber(draft.text);
    if (typed !== undefined) onChange(typed);
    else if (Number.isFinite(draft.before)) onChange(draft.before, "typing");
    setDraft(undefined);
  }

  return (
    <div class="slider">
      <Rich as="label" id={`${id}-label`} for={id} html={label} />
      <input
        id={id}
        name={name}
        value={draft?.text ?? formatNumber(value)}
        title={`From ${formatNumber(control.min)} to ${formatNumber(control.max)}`}
        autocomplete="off"
        aria-invalid={draft !== undefined && !isInRange(readNumber(draft.text))}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && finish()}
        onBlur={finish}
      />
      <input
        type="range"
        autocomplete="off"
        min={toSteps(control, control.min)}
        max={toSteps(control, control.max)}
        value={toSteps(control, value || 0)}
        aria-labelledby={`${id}-label`}
        aria-valuetext={formatNumber(value)}
        onInput={(event) =>
          onChange(fromSteps(control, event.currentTarget.valueAsNumber), "dragging")}
        onChange={(event) => onChange(fromSteps(control, event.currentTarget.valueAsNumber))}
      />
    </div>
  );
}
