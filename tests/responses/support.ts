import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { InputError, readResponses } from "../../lib/mod.ts";

export const fixture = (name) =>
  readFileSync(new URL(`../fixtures/answers/${name}`, import.meta.url));

/** Each response as `student|item|outcome`, in the order read. */
export function triples({ studentIds, itemIds, student, item, correct }) {
  return Array.from(
    correct,
    (right, at) => `${studentIds[student[at]]}|${itemIds[item[at]]}|${right}`,
  );
}

export async function answers(source, options?) {
  return triples((await readResponses(source, options)).responses).join(" ");
}

export function skillsByItem({ itemIds, skills, needs }) {
  return Object.fromEntries(itemIds.map((id, at) => [id, needs[at].map((k) => skills[k]).sort()]));
}

export function refuses(reading, message) {
  return assert.rejects(reading, (error) => {
    assert.ok(error instanceof InputError, error.stack);
    assert.match(error.message, message);
    return true;
  });
}

export async function gzip(content) {
  const stream = new Blob([content]).stream().pipeThrough(new CompressionStream("gzip"));
  return await new Response(stream).bytes();
}
