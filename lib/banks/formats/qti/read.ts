// QTI 1.2, as Canvas exports a quiz, a bank or a whole course.

import type { XmlElement } from "@rgrove/parse-xml";
import { strFromU8 } from "fflate";
import { fromHtml } from "../../text/from-html.ts";
import type { Archive } from "../archive.ts";
import type { Entry } from "../entries.ts";
import { pictureFinder } from "../moodle.ts";
import { child, descendants, readXml, type XmlFile } from "../xml.ts";
import { type BytesAt, metadataOf, readItem } from "./item.ts";

export const QTI_ROOT = "questestinterop";

/** A quiz or a bank. */
interface Group {
  readonly path?: string;
  readonly file: XmlFile;
  readonly element: XmlElement;
}

export function qtiEntries(file: XmlFile): Entry[] {
  return groupsIn(file).flatMap((group) => entriesOf(group, () => undefined, new Set()));
}

/** Undefined if no file in it is QTI 1.2. */
export function qtiArchiveEntries(archive: Archive, name: string): Entry[] | undefined {
  const texts = archive.read((path) => /\.(xml|qti)$/i.test(path));
  const xmlAt = (path: string): XmlFile => readXml(strFromU8(texts[path]), `${name}, ${path},`);
  const paths = Object.keys(texts)
    .filter((path) => strFromU8(texts[path].subarray(0, 2000)).includes(`<${QTI_ROOT}`));
  if (paths.length === 0) return undefined;
  // A course holds each quiz twice, and its `.qti` file is the whole one.
  const byIdent = new Map(
    paths.toSorted((a, b) => Number(a.endsWith(".qti")) - Number(b.endsWith(".qti")))
      .flatMap((path) => groupsIn(xmlAt(path), path))
      .map((group) => [group.element.attributes.ident ?? group.path, group]),
  );
  const groups = [...byIdent.values()];
  // A question in a quiz names its twin in a bank.
  const twins = new Set(
    groups.flatMap(({ element }) =>
      descendants(element, "item").map((item) =>
        metadataOf(item, "assessment_question_identifierref")
      )
    ),
  );
  const bytesAt: BytesAt = (address) => {
    const wanted = `/${address.replace(/^(\$[\w-]+\$|\.{0,2})\//, "")}`;
    const path = archive.paths.find((path) => `/${path.normalize()}`.endsWith(wanted));
    return path === undefined ? undefined : archive.read((one) => one === path)[path];
  };
  return groups.flatMap((group) => {
    const entries = entriesOf(group, bytesAt, twins);
    const file = Object.keys(texts)
      .find((path) => path.endsWith(`${group.element.attributes.ident}/assessment_meta.xml`));
    const text = file && child(xmlAt(file).root, "description")?.text.trim();
    if (!text || entries.length === 0) return entries;
    const read: Entry["read"] = (context) =>
      context.optional("passage", () => fromHtml(text, pictureFinder(context, bytesAt)));
    return [{ line: 1, file, text, group: entries[0].group, read }, ...entries];
  });
}

function groupsIn(file: XmlFile, path?: string): Group[] {
  const found = descendants(file.root, "assessment", "objectbank");
  return (found.length > 0 ? found : [file.root]).map((element) => ({ path, file, element }));
}

function entriesOf({ path, file, element }: Group, bytesAt: BytesAt, twins: Set<string>): Entry[] {
  const { ident, title = metadataOf(element, "bank_title") } = element.attributes;
  return descendants(element, "item").filter(({ attributes }) =>
    !twins.has(attributes.ident || "?")
  )
    .map((item) => ({
      line: file.lineOf(item),
      file: path,
      text: descendants(item, "mattext")[0]?.text.replace(/<[^<>]*>/g, "") ?? "",
      group: `${path} ${ident}`,
      read: (context) => readItem(item, title, file, context, bytesAt),
    }));
}
