import * as v from "valibot";
import { InputError } from "../text/errors.ts";

export const MEGABYTE = 1_000_000;

/** A body that sends nothing for this long is given up. */
const PATIENCE_MS = 30_000;

/** Bad input with a status of its own. The middleware answers any other InputError with 400. */
export class Refusal extends InputError {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

/** Reads a body of at most `limit` bytes, whatever length it claims to have. */
export async function readBody(
  request: Request,
  limit = MEGABYTE,
  patience = PATIENCE_MS,
): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = (): Refusal =>
    new Refusal(413, `The request is larger than the limit of ${limit / MEGABYTE} MB.`);
  const declared = Number(request.headers.get("content-length")) || 0;
  if (declared > limit) throw tooLarge();
  // Joining its chunks at the end would hold a large body twice.
  let body = new Uint8Array(declared);
  let length = 0;
  const reader = request.body?.getReader();
  for (let chunk; reader && (chunk = await nextChunk(reader, patience));) {
    const end = length + chunk.length;
    if (end > limit) throw tooLarge();
    if (end > body.length) body = new Uint8Array(body.buffer.transfer(Math.min(2 * end, limit)));
    body.set(chunk, length);
    length = end;
  }
  return new Uint8Array(body.buffer.transfer(length));
}

/** Undefined at the body's end. */
function nextChunk<T>(
  reader: ReadableStreamDefaultReader<T>,
  patience: number,
): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Refusal(408, `The request's body sent nothing for ${patience / 1000} s.`));
      reader.cancel().catch(() => {});
    }, patience);
    reader.read().then(
      ({ value }) => resolve(value),
      () => reject(new InputError("The request's body broke off.")),
    ).finally(() => clearTimeout(timer));
  });
}

export async function readForm(request: Request, limit = MEGABYTE): Promise<FormData> {
  const body = await readBody(request, limit);
  try {
    return await new Response(body, { headers: request.headers }).formData();
  } catch (cause) {
    throw new InputError("The request's body is not a form.", { cause });
  }
}

export async function readJson<Schema extends v.GenericSchema>(
  request: Request,
  schema: Schema,
  limit = MEGABYTE,
): Promise<v.InferOutput<Schema>> {
  return parseJson(await readBody(request, limit), schema);
}

export function parseJson<Schema extends v.GenericSchema>(
  body: Uint8Array,
  schema: Schema,
): v.InferOutput<Schema> {
  return validate(schema, parseBody(new TextDecoder().decode(body)));
}

/** No body is taken for an object with no fields. */
function parseBody(text: string): unknown {
  try {
    return JSON.parse(text || "{}");
  } catch (cause) {
    throw new InputError(`The request's body is not JSON: ${(cause as Error).message}.`, { cause });
  }
}

/** Checks a caller's value, naming the first field that is wrong. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue);
  if (field === null) throw new InputError(`${issue.message}.`);
  if (issue.type === "strict_object" && issue.expected === "never") {
    throw new InputError(`There is no field "${field}".`);
  }
  if (issue.input === undefined) throw new InputError(`The field "${field}" is missing.`);
  throw new InputError(`${field}: ${issue.message}.`);
}

/** For JSON that is already text. */
export function jsonText(json: BodyInit): Response {
  return new Response(json, { headers: { "content-type": "application/json" } });
}

/** A response that the browser saves as a file, whose name may come from a user. */
export function download(content: BodyInit, type: string, filename: string): Response {
  const name = filename.toWellFormed().replace(/[\p{Cc}/\\:*?"<>|]+/gu, "-");
  const ascii = name.replace(/[^\w. -]+/g, "-");
  const encoded = encodeURIComponent(name).replace(/['()]/g, "-");
  return new Response(content, {
    headers: {
      "content-type": type,
      "content-disposition": `attachment; filename="${ascii}"; filename*=UTF-8''${encoded}`,
    },
  });
}
