import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { keepInAddress } from "../components/course/address.ts";
import { TunerComparison } from "../components/lab/TunerComparison.tsx";
import { Export } from "../components/lab/Export.tsx";
import { OwnTexts, REUTERS } from "../components/lab/Texts.tsx";
import { Workspace } from "../components/lab/Workspace.tsx";
import { LabState } from "../components/lab/state.ts";
import { START, toParameters } from "../lib/bayes/lab/choices.ts";

export default function Lab(
  { query, hasReuters }: { query: string; hasReuters: boolean },
): JSX.Element {
  const lab = useMemo(() => new LabState(query), []);
  useEffect(() => {
    if (hasReuters) lab.open(REUTERS);
    return lab.follow();
  }, []);

  useSignalEffect(() => {
    const session = lab.session.value;
    if (!session) return;
    if (session.source.kind === "reuters") {
      return keepInAddress({
        ...toParameters(lab.choices.value),
        flat: lab.flat.value ? "1" : undefined,
      });
    }
    // Nothing of a visitor's own texts goes in the address, which a reload would send to the server.
    keepInAddress({ ...toParameters(START), flat: undefined });
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  });

  const scored = lab.scored.value;
  const open = lab.session.value !== undefined;
  return (
    <>
      {open && <Workspace lab={lab} />}
      {!open && hasReuters && !lab.readingProblem.value && (
        <p class="empty lab-loading" role="status">Reading {lab.opening.value ?? REUTERS.name}…</p>
      )}
      {!open && !hasReuters && (
        <p class="notice info">
          This copy of Skillspace comes without{" "}
          {REUTERS.name}, which is for research only. Load some labelled texts to begin.
        </p>
      )}
      <div class="grid lab-pair">
        {scored && <TunerComparison lab={lab} />}
        <div key="texts" class="stack">
          {scored && <Export lab={lab} />}
          <OwnTexts key="own" lab={lab} hasReuters={hasReuters} />
        </div>
      </div>
    </>
  );
}
