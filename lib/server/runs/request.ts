// What a caller may ask for. Requests are stored, so a field can be added but never changed.
import * as v from "valibot";
import { whyNoCut } from "../../analysis/scores/mastery.ts";
import { REPRODUCTION_SETTINGS } from "../../experiments/reproduction/settings.ts";
import { SET_NAMES } from "../../experiments/synthetic/designs.ts";
import { DEFAULT_METHOD } from "../../models/methods.ts";
import { FIT_INPUTS, FIT_SETTINGS, SWEEP_SETTINGS } from "../../settings/fitting.ts";
import { READING_SETTINGS } from "../../settings/reading.ts";
import { REVIEW_SETTINGS } from "../../settings/review.ts";
import { checkMethod, checkValue, type Settings, type ValuesOf } from "../../settings/setting.ts";
import { InputError } from "../../text/errors.ts";
import { validate } from "../http.ts";

/** The fields for some settings. */
export function fieldsOf<Table extends Settings>(
  table: Table,
): { [Name in keyof Table]: v.OptionalSchema<v.GenericSchema<ValuesOf<Table>[Name]>, undefined> } {
  return Object.fromEntries(
    Object.keys(table).map((name) => {
      const checked = (value: unknown): unknown => checkValue(name, table[name], value);
      return [name, v.optional(v.pipe(v.unknown(), v.transform(checked)))];
    }),
  ) as never;
}

export const { method: METHOD, seed: SEED } = fieldsOf(FIT_SETTINGS);

/** These shape the analysis and not the fit, so they can be changed afterwards. */
const { date: _date, ...REVIEW } = fieldsOf(REVIEW_SETTINGS);

export const CUT = REVIEW.cut;

export const NAME = v.message(
  v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(200)),
  "it must be text of 1 to 200 characters",
);

/** Seconds, or a date as JSON writes one. */
export const TIME = v.union(
  [
    v.number(),
    v.pipe(v.string(), v.isoTimestamp(), v.transform((text) => Date.parse(text) / 1000)),
  ],
  "it must be seconds, or a time such as 2026-06-30T09:00:00Z",
);

/** What a model of learning takes from an answer. For a test's, these fields may hold anything. */
export const ASKING = v.object({ time: v.optional(TIME), skills: v.optional(v.array(v.string())) });

export const READING = v.optional(
  v.strictObject({ ...fieldsOf(READING_SETTINGS), overTime: v.optional(v.boolean()) }),
);

const SOURCES = {
  upload: v.strictObject({ upload: v.string(), reading: READING }),
  example: v.strictObject({ example: v.picklist(["fraction-subtraction", "simulated-learners"]) }),
  synthetic: v.strictObject({ synthetic: v.picklist(SET_NAMES), seed: SEED }),
};

/** Chosen by its key, so that a mistake inside it is named, which a union would not do. */
export const DATA = v.lazy((input) => {
  const key = Object.keys(SOURCES).find((name) => name in Object(input));
  return SOURCES[key as keyof typeof SOURCES] ??
    v.never('it must have "upload", "example" or "synthetic"');
});

export const Q = v.optional(v.union(
  [v.literal("data"), v.strictObject({ upload: v.string() })],
  'it must be "data" or { "upload": ID }',
));

const REQUEST = v.variant("kind", [
  v.strictObject({
    kind: v.literal("fit"),
    data: DATA,
    ...fieldsOf(FIT_SETTINGS),
    ...REVIEW,
    q: Q,
    /** Written by a renaming, so that running again keeps the names. */
    skillNames: v.optional(
      v.array(
        v.strictObject({ name: NAME, was: v.string(), items: v.optional(v.array(v.string())) }),
      ),
    ),
    /** The id of an earlier run. */
    anchor: v.optional(v.string()),
  }),
  v.strictObject({ kind: v.literal("dimensions"), data: DATA, ...fieldsOf(SWEEP_SETTINGS) }),
  v.strictObject({ kind: v.literal("reproduce"), ...fieldsOf(REPRODUCTION_SETTINGS) }),
]);

export type DataSource = v.InferOutput<typeof DATA>;
export type QSource = v.InferOutput<typeof Q>;
export type RunRequest = v.InferOutput<typeof REQUEST>;
export type RunKind = RunRequest["kind"];
export type RequestOf<Kind extends RunKind> = Extract<RunRequest, { kind: Kind }>;

export const REQUEST_BODY = v.looseObject({ name: v.optional(NAME) });

/** A field that is null goes back to its default. */
export function parseRunRequest(fields: object): RunRequest {
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  const request = validate(REQUEST, { kind: "fit", ...Object.fromEntries(given) });
  if (request.kind === "fit") checkMethod({ ...FIT_SETTINGS, ...FIT_INPUTS }, request);
  // The analysis would refuse it too, but only after the whole fit.
  const refusal = request.kind === "fit" && request.cut &&
    whyNoCut({ method: request.method ?? DEFAULT_METHOD });
  if (refusal) throw new InputError(refusal);
  return request;
}
