import type { JSX } from "preact";
import { type Draft, draftFrom, NEW_DRAFT } from "../../components/new-run/draft.ts";
import { Warnings } from "../../components/Notices.tsx";
import NewRunForm, { type NewRunProps } from "../../islands/runs/NewRunForm.tsx";
import { DEFAULT_METHOD, METHODS } from "../../lib/models/methods.ts";
import type { Handlers, PageProps } from "../../lib/server/context.ts";
import { givenName, unusedName } from "../../lib/server/runs/inputs.ts";
import { takes } from "../../lib/settings/fitting.ts";
import { quoted } from "../../lib/text/wording.ts";

const ANCHOR_GONE =
  "The run whose scale this one shared has been deleted. Unless you choose another " +
  "under “Share the scale of”, the new run gets a scale of its own.";

interface Data extends NewRunProps {
  readonly notes: readonly string[];
}

export const handler: Handlers<Data> = {
  GET({ state, url }) {
    const { runs, uploads, settings } = state.services;
    const from = url.searchParams.get("from");
    const earlier = from === null ? undefined : runs.store.get(from);
    const given = earlier && givenName(earlier, uploads);
    const name = given ? unusedName(given, runs.list()) : "";
    const again = earlier ? draftFrom(earlier.request, name, (id) => uploads.get(id)) : NEW_DRAFT;
    const isNextClass = earlier && url.searchParams.has("next-class");
    // The items' skills and scale come with the anchor.
    const draft = isNextClass
      ? {
        ...NEW_DRAFT,
        purpose: again.purpose,
        settings: { method: again.settings.method, cut: again.settings.cut, anchor: from },
      }
      : again;
    const models = runs.list()
      .filter(({ summary }) => summary?.model && takes(summary.model, "anchor"))
      .map(({ id, name }) => [id, name] as const);
    const { anchor, ...unanchored } = draft.settings;
    const isAnchorGone = anchor !== undefined && !models.some(([id]) => id === anchor);
    state.title = isNextClass
      ? `A new class on the items of ${quoted(earlier.name)}`
      : !earlier
      ? "New run"
      : url.searchParams.has("add")
      ? "Add this week's file"
      : "Run again with changes";
    return {
      data: {
        start: { ...draft, ...isAnchorGone && { settings: unanchored }, ...afterSweep(url, draft) },
        limitMegabytes: settings.uploadMegabytes,
        models,
        notes: isAnchorGone ? [ANCHOR_GONE] : [],
      },
    };
  },
};

/** A sweep's page leads here, to fit the number of skills that it recommends as it fitted them. */
function afterSweep(
  { searchParams }: URL,
  { settings: { seed, epochs, threads } }: Draft,
): Partial<Draft> {
  const skills = Number(searchParams.get("skills"));
  if (!Number.isInteger(skills) || skills < 1) return {};
  const method = METHODS.find((name) =>
    name === searchParams.get("method") && name !== DEFAULT_METHOD
  );
  return {
    kind: "fit",
    name: "",
    purpose: "test",
    skillSource: "number",
    settings: { skills, method, seed, epochs, threads },
  };
}

export default function NewRunPage(
  { data: { notes, ...form }, state }: PageProps<Data>,
): JSX.Element {
  return (
    <>
      <header class="page-header">
        <div>
          <h1>{state.title}</h1>
          <p class="lead">The defaults suit most quizzes. Files stay on this server.</p>
        </div>
      </header>
      <Warnings warnings={notes} />
      <NewRunForm {...form} />
    </>
  );
}
