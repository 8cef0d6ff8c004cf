import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { inFields } from "../../lib/settings/fields.ts";
import { parseTyped, type Setting, type Settings } from "../../lib/settings/setting.ts";
import type { Value } from "../../lib/settings/values.ts";
import { counted } from "../../lib/text/wording.ts";
import { ErrorNotice } from "../Notices.tsx";
import { useAction } from "../use-action.ts";
import { FileButton, readSetting } from "./SettingFile.tsx";

export type Values = Readonly<Record<string, unknown>>;

/** One optional setting. Left empty, it is undefined and takes its default. */
export type Field =
  & { readonly key: string; readonly label: string; readonly hint?: string }
  // For one that depends on other settings.
  & { read?(values: Values): unknown; write?(values: Values, next: unknown): Values }
  & (
    | { readonly type: "select"; readonly options: readonly Option[] }
    | {
      readonly type: "ticks";
      readonly options: readonly Option[];
      readonly usual: readonly unknown[];
    }
    | {
      readonly type: "number";
      readonly usual: string;
      readonly min: number;
      readonly max?: number;
      readonly step?: "any";
    }
    // What `parse` throws is shown at the field.
    | {
      readonly type: "text";
      readonly usual: string;
      readonly fromFile?: Value["fromFile"];
      parse(text: string): unknown;
    }
  );

export type Option = readonly [value: unknown, label: string];

/** A setting's field. `options` are its choices, where those depend on the data. */
export function fieldOf(key: string, entry: Setting, options?: readonly Option[]): Field {
  const { label = key, help, usual = "As found", value } = entry;
  const base = { key, label, hint: help === label ? undefined : `${help}.`, usual };
  const choices = options ?? value.choices;
  if (choices && value.isList) {
    return { ...base, type: "ticks", options: choices, usual: choices.map(([name]) => name) };
  }
  if (choices) return { ...base, type: "select", options: [[undefined, usual], ...choices] };
  if (value.range && !value.isList) return { ...base, type: "number", ...value.range };
  return {
    ...base,
    type: "text",
    fromFile: value.fromFile,
    parse: (typed) => parseTyped(key, entry, typed),
  };
}

export function fieldsOf(table: Settings): Field[] {
  return Object.entries(table).flatMap(([key, entry]) => entry.label ? fieldOf(key, entry) : []);
}

export function select(key: string, label: string, options: readonly Option[]): Field {
  return { key, label, type: "select", options };
}

interface Props {
  readonly fields: readonly Field[];
  readonly values: Values;
  onChange(values: Values): void;
}

export function Fields({ fields, values, onChange }: Props): JSX.Element {
  return (
    <div class="fields">
      {fields.map((field) => {
        const value = field.read ? field.read(values) : values[field.key];
        const set = (next: unknown): void =>
          onChange(field.write?.(values, next) ?? { ...values, [field.key]: next });
        if (field.type === "ticks") {
          return <Ticks key={field.key} field={field} value={value} set={set} />;
        }
        return (
          <div class="field" key={field.key}>
            <label for={idOf(field)}>{field.label}</label>
            {field.type === "text" && field.fromFile
              ? <FromFile field={field} value={value} set={set} />
              : <Control field={field} value={value} set={set} />}
            {field.hint && <small id={`${idOf(field)}-hint`}>{field.hint}</small>}
          </div>
        );
      })}
    </div>
  );
}

interface ControlProps<F> {
  readonly field: F;
  readonly value: unknown;
  set(value: unknown): void;
}

function Control(
  { field, value, set }: ControlProps<Exclude<Field, { type: "ticks" }>>,
): JSX.Element {
  const names = { id: idOf(field), "aria-describedby": field.hint && `${idOf(field)}-hint` };
  if (field.type === "select") {
    // A setting that came through the API may be none of the options, and must still show.
    const isListed = value === undefined || field.options.some(([option]) => option === value);
    const options = isListed ? field.options : [...field.options, [value, String(value)] as const];
    return (
      <select
        {...names}
        onChange={(event) => set(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([option, label], at) => (
          <option key={at} selected={option === value}>{label}</option>
        ))}
      </select>
    );
  }
  const parse = field.type === "text" ? field.parse : Number;
  function take(input: HTMLInputElement): void {
    try {
      set(input.value.trim() ? parse(input.value.trim()) : undefined);
    } catch (error) {
      input.setCustomValidity(inFields(error as Error));
      input.reportValidity();
    }
  }
  return (
    <input
      {...names}
      {...field.type === "number" &&
        { type: "number", min: field.min, max: field.max, step: field.step }}
      placeholder={field.usual}
      // Uncontrolled, so that a reply from the server never wipes what is being typed.
      defaultValue={asTyped(value)}
      onInput={(event) => event.currentTarget.setCustomValidity("")}
      onChange={(event) => take(event.currentTarget)}
    />
  );
}

/** A setting that may be uploaded, or pasted as cells from a spreadsheet. */
function FromFile(
  { field, value, set }: ControlProps<Extract<Field, { type: "text" }>>,
): JSX.Element {
  const { error, attempt } = useAction();
  // Counting loads gives the input a new key, so that it shows what was loaded.
  const [loads, setLoads] = useState(0);
  const load = (content: Blob): Promise<void> =>
    attempt(async () => {
      set(await readSetting(field.key, content));
      setLoads((count) => count + 1);
    });
  function paste(event: ClipboardEvent): void {
    const cells = event.clipboardData?.getData("text") ?? "";
    if (!/[\t\n]/.test(cells.trim())) return;
    event.preventDefault();
    load(new Blob([cells]));
  }
  const isTyped = field.fromFile === "or typed";
  return (
    <>
      {isTyped && (
        <span onPaste={paste} style="display: contents">
          <Control key={loads} field={field} value={value} set={set} />
        </span>
      )}
      <div class="cluster">
        <FileButton label={field.label} onFile={load} />
        {!isTyped && value !== undefined && (
          <button
            type="button"
            class="small"
            onClick={() => set(undefined)}
          >
            Remove its {counted(Object.keys(value!).length, "row")}
          </button>
        )}
      </div>
      <ErrorNotice message={error} />
    </>
  );
}

function Ticks(
  { field, value, set }: ControlProps<Extract<Field, { type: "ticks" }>>,
): JSX.Element {
  const ticked = new Set(value as unknown[] | undefined ?? field.usual);
  const toggle = (changed: unknown): void =>
    set(
      field.options.map(([option]) => option).filter((option) =>
        ticked.has(option) !== (option === changed)
      ),
    );
  return (
    <fieldset class="field ticks">
      <legend>{field.label}</legend>
      <div class="cluster">
        {field.options.map(([option, label], at) => (
          <label class="choice" key={at}>
            <input type="checkbox" checked={ticked.has(option)} onChange={() => toggle(option)} />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function asTyped(value: unknown = ""): string {
  if (typeof value !== "object" || Array.isArray(value)) return String(value);
  return Object.entries(value!).map((entry) => entry.join("=")).join(",");
}

function idOf({ label }: Field): string {
  return label.toLowerCase().replace(/\W+/g, "-");
}
