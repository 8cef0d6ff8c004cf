import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { inFlags } from "../../lib/cli/output.ts";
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

/** A result's notices as the command words them. */
export const said = ({ notices }) => notices.map(inFlags).join("\n");

export function skillsByItem({ itemIds, skills, needs }) {
  return Object.fromEntries(itemIds.map((id, at) => [id, needs[at].map((k) => skills[k]).sort()]));
}

export function refuses(reading, message) {
  return assert.rejects(reading, (error) => {
    assert.ok(error instanceof InputError, error.stack);
    assert.match(inFlags(error), message);
    return true;
  });
}

export async function gzip(content) {
  const stream = new Blob([content]).stream().pipeThrough(new CompressionStream("gzip"));
  return await new Response(stream).bytes();
}

/** The smallest workbook that holds these sheets, each a list of rows. `edit` changes each part. */
export function workbook(sheets, edit = (xml) => xml) {
  const names = Object.keys(sheets);
  const cell = (value, column, row) => {
    const at = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (value === null) return "";
    if (typeof value === "string") return `<c ${at} t="inlineStr"><is><t>${value}</t></is></c>`;
    return `<c ${at}${typeof value === "boolean" ? ' t="b"' : ""}><v>${Number(value)}</v></c>`;
  };
  const sheet = (rows) =>
    rows.map((cells, row) =>
      `<row r="${row + 1}">${cells.map((value, at) => cell(value, at, row)).join("")}</row>`
    ).join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const list = names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`);
  const links = names.map((_, at) =>
    `<Relationship Id="r${at}" Type="${type}/worksheet" Target="worksheets/${at}.xml"/>`
  );
  return zip({
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${list.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}</Relationships>`,
    ...Object.fromEntries(names.map((name, at) => [
      `xl/worksheets/${at}.xml`,
      `<worksheet><sheetData>${sheet(sheets[name])}</sheetData></worksheet>`,
    ])),
  }, edit);
}

export function zip(files, edit = (text) => text) {
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(edit(text))]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2025, 0) });
}

/** Students, items, responses and right answers. */
export function countsOf({ responses: { studentIds, itemIds, correct } }) {
  return [studentIds.length, itemIds.length, correct.length, correct.filter(Boolean).length];
}
