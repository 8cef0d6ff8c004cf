import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { stemOf } from "../../lib/tables/file-names.ts";
import { Warnings } from "../Notices.tsx";
import { Choices } from "./Choices.tsx";
import {
  carryToOtherFile,
  followHeadings,
  headingsOf,
  isMendedFile,
  readingSettings,
} from "./corrections.ts";
import type { Draft } from "./draft.ts";
import { Fields } from "./Fields.tsx";
import { FileDrop } from "./FileDrop.tsx";
import { readingFields } from "./reading-fields.ts";
import { ReadingPreview } from "./ReadingPreview.tsx";
import { SYNTHETIC_FIELDS } from "./run-fields.ts";
import type { Inspecting } from "./use-inspection.ts";

const SOURCES = [
  {
    value: "upload",
    label: "My own file",
    hint: "A quiz's export, a practice log, or any table of answers.",
  },
  {
    value: "example",
    label: "The example",
    hint: "536 students subtract fractions (Tatsuoka, 1984).",
  },
  {
    value: "learners",
    label: "Simulated learners",
    hint: "Made-up practice, with learning and forgetting.",
  },
  {
    value: "synthetic",
    label: "A synthetic set",
    hint: "Made as in the paper, so the true skills are known.",
  },
] as const;

export interface StepProps {
  readonly draft: Draft;
  readonly limitMegabytes: number;
  change(changes: Partial<Draft>): void;
}

export function DataStep(props: StepProps & { inspecting: Inspecting }): JSX.Element {
  const { draft, change, inspecting } = props;
  return (
    <section class="card stack">
      <h2>Answers</h2>
      <Choices
        legend="Where the answers come from"
        choices={SOURCES}
        value={draft.source}
        onChange={(source) => change({ source, purpose: undefined })}
      />
      {draft.source === "upload" && (
        <FileDrop
          label="File of answers"
          takesSeveral
          hint="CSV, Excel, JSON or Parquet, zipped or not. Several files are read as one class. Exports from Moodle, Canvas, Google Forms, DataShop and others are recognised."
          upload={draft.upload}
          limitMegabytes={props.limitMegabytes}
          onUpload={(upload) =>
            change({ upload, replaced: draft.upload && upload.name !== draft.upload.name })}
        />
      )}
      {draft.source === "upload" && draft.upload && (
        <FileDrop
          label="Add this week's file"
          hint="It joins the answers above, as one class."
          takesSeveral
          addTo={draft.upload}
          limitMegabytes={props.limitMegabytes}
          onUpload={(upload) => change({ upload, reading: keyedByQuiz(draft, inspecting) })}
        />
      )}
      {draft.source === "synthetic" && (
        <Fields
          fields={SYNTHETIC_FIELDS}
          values={draft.synthetic}
          onChange={(synthetic) => change({ synthetic })}
        />
      )}
      <ReadingPreview {...inspecting} />
      {draft.source === "upload" && draft.upload && (
        <Corrections key={draft.upload.name} {...props} />
      )}
    </section>
  );
}

/** A corrected key is that of the quiz that was there, and not of the one that joins it. */
function keyedByQuiz({ reading, upload }: Draft, inspecting: Inspecting): Draft["reading"] {
  const { key } = reading;
  if (!key || Array.isArray(key) || inspecting.reading?.files) return reading;
  const entries = Object.entries(key).map((
    [item, right],
  ) => [`${stemOf(upload!.name)} / ${item}`, right]);
  return { ...reading, key: Object.fromEntries(entries) };
}

function Corrections(
  { draft, change, inspecting }: StepProps & { inspecting: Inspecting },
): JSX.Element {
  const panel = useRef<HTMLDetailsElement>(null);
  const [notes, setNotes] = useState<string[]>([]);
  // Counting resets gives the fields a new key, which empties them.
  const [resets, setResets] = useState(0);
  useEffect(() => {
    if (inspecting.error || notes.length > 0) panel.current!.open = true;
  }, [inspecting.error, notes]);
  useEffect(() => {
    if (inspecting.busy || (inspecting.reading === undefined && !draft.replaced)) return;
    const headings = headingsOf(inspecting.reading?.columns ?? []);
    if (!draft.replaced && JSON.stringify(headings) === JSON.stringify(draft.headings)) return;
    const carry = draft.replaced ? carryToOtherFile : followHeadings;
    const { reading, notes } = carry(draft.reading, draft.headings, headings);
    const isOtherData = draft.replaced && !isMendedFile(draft.headings, headings);
    change({
      reading,
      headings,
      replaced: false,
      ...isOtherData && { purpose: undefined, skillNames: undefined },
    });
    setNotes(notes);
    if (draft.replaced) setResets((count) => count + 1);
  }, [inspecting.busy, inspecting.reading]);
  const corrected =
    Object.values(readingSettings(draft.reading)).filter((value) => value !== undefined).length;
  function reset(): void {
    change({ reading: {} });
    setNotes([]);
    setResets(resets + 1);
  }
  return (
    <details ref={panel}>
      <summary>
        Correct how the file is read{" "}
        {corrected > 0 && <span class="badge info">{corrected} changed</span>}
      </summary>
      <div class="stack">
        <Warnings warnings={notes} />
        <Fields
          key={resets}
          fields={readingFields(inspecting.reading, draft.reading)}
          values={draft.reading}
          onChange={(reading) => change({ reading })}
        />
        <p>
          <button type="button" class="small" onClick={reset}>Undo these corrections</button>
        </p>
      </div>
    </details>
  );
}
