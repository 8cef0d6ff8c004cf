import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { formatNumber } from "../../lib/course/format.ts";
import type { Field } from "../../lib/banks/protocol.ts";
import { readNumber } from "../../lib/banks/read-number.ts";
import { Rich } from "./Rich.tsx";

interface Props {
  field: Field;
  value: string;
  /** Why the value could not be read. */
  problem?: string;
  locked: boolean;
  onInput(value: string): void;
}

export function AnswerField({ field, value, problem, locked, onInput }: Props): JSX.Element {
  const id = useId();
  if (field.options) {
    const chosen = field.several ? value.split(" ").filter(Boolean) : [value];
    const toggled = (option: string): string =>
      (chosen.includes(option) ? chosen.filter((one) => one !== option) : [...chosen, option])
        .sort().join(" ");
    return (
      <fieldset class="cluster answer-choice" aria-describedby={id}>
        <Rich as="legend" html={field.label} />
        {field.options.map((option) => (
          <label key={option.value} class="choice">
            <input
              type={field.several ? "checkbox" : "radio"}
              name={`${id}-${field.name}`}
              value={option.value}
              aria-label={option.spoken}
              checked={chosen.includes(option.value)}
              disabled={locked}
              onChange={() => onInput(field.several ? toggled(option.value) : option.value)}
            />
            <Rich html={option.label} />
          </label>
        ))}
        <small id={id} class="problem">{problem}</small>
      </fieldset>
    );
  }
  return (
    <div class={field.entry === "short" ? "field answer-words" : "field answer-number"}>
      <Rich as="label" for={`${id}-input`} html={field.label} />
      {/* No decimal keypad: on phones it has no minus sign, slash or brackets. */}
      <input
        id={`${id}-input`}
        name={field.name}
        value={value}
        maxLength={field.entry === "short" ? 500 : 200}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        readOnly={locked}
        aria-invalid={problem !== undefined}
        aria-describedby={id}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <small id={id} class={problem && "problem"}>
        {problem ?? (field.entry ? "" : workedOut(value))}
      </small>
    </div>
  );
}

/** What a sum, a fraction or a percentage comes to. */
function workedOut(typed: string): string {
  const value = readNumber(typed);
  return value === undefined || value === Number(typed) ? "" : `= ${formatNumber(value)}`;
}
