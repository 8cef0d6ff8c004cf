import type { JSX } from "preact";
import { ErrorNotice, Warnings } from "../../../components/Notices.tsx";
import { Links } from "../../../components/runs/Links.tsx";
import { Panel } from "../../../components/runs/Panel.tsx";
import {
  describeLoss,
  PRECISION_HEADINGS,
  precisionRows,
} from "../../../lib/analysis/short-form/describe.ts";
import type { ShortForm } from "../../../lib/analysis/short-form/shorten.ts";
import { DataTable } from "../../../lib/charts/table.tsx";
import type { Context } from "../../../lib/server/context.ts";
import { askModel, type Results } from "../../../lib/server/runs/results.ts";
import { cutOf, type Run } from "../../../lib/server/runs/types.ts";
import { inFields } from "../../../lib/settings/fields.ts";
import { InputError } from "../../../lib/text/errors.ts";
import { percent } from "../../../lib/text/wording.ts";

/** Empty until the address asks for a short form. */
export interface Shortening {
  readonly form?: ShortForm;
  readonly error?: string;
}

export async function shortenAsAsked(ctx: Context, run: Run): Promise<Shortening> {
  const [items, goal] = ["keep", "for"].map((name) => ctx.url.searchParams.get(name));
  if (items === null) return {};
  const options = {
    items: Number(items),
    eachSkill: goal === "skills",
    cut: goal === "cut" ? cutOf(run) : undefined,
  };
  try {
    return { form: await askModel(ctx, "shorten", options) };
  } catch (error) {
    if (error instanceof InputError) return { error: inFields(error) };
    throw error;
  }
}

interface Props extends Shortening {
  readonly results: Results;
  readonly url: URL;
}

export function ShortFormPanel(
  { results: { run, analysis }, url, form, error }: Props,
): JSX.Element {
  const { items } = analysis.counts;
  const cut = cutOf(run);
  const goals = {
    overall: "The overall score",
    ...analysis.skills.length > 1 && { skills: "Each skill" },
    ...cut !== undefined && { cut: `The cut of ${percent(cut)}` },
  };
  return (
    <div id="short-form">
      <Panel title="A short form" note="The items that keep most of the test's precision.">
        <form class="fields" action="#short-form">
          <label class="field">
            Items to keep
            <input
              type="number"
              name="keep"
              min={1}
              max={items - 1}
              required
              value={url.searchParams.get("keep") ?? Math.floor(items / 2)}
            />
          </label>
          <label class="field">
            Keep precision for
            <select name="for">
              {Object.entries(goals).map(([goal, label]) => (
                <option key={goal} value={goal} selected={goal === url.searchParams.get("for")}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          <p style="align-self: end">
            <button type="submit">Choose the items</button>
          </p>
        </form>
        <ErrorNotice message={error} />
        {form && <Chosen form={form} />}
      </Panel>
    </div>
  );
}

function Chosen({ form }: { form: ShortForm }): JSX.Element {
  return (
    <>
      <Warnings warnings={form.notices.filter(({ severity }) => severity !== "critical")} />
      <Links label="Keep" kind="item" of={form.items.map((id) => ({ id }))} />
      <p>{describeLoss(form)}</p>
      <DataTable
        label="The whole test and the short form"
        rows={precisionRows(form)}
        columns={PRECISION_HEADINGS.map((heading, at) => (
          { heading, numeric: at > 0, cell: (row: string[]) => row[at] }
        ))}
      />
    </>
  );
}
