import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { InputError } from "../../text/errors.ts";

export interface XmlFile {
  readonly root: XmlElement;
  /** Call it on elements in their order. */
  lineOf(element: XmlElement): number;
  /** An element's text, or its source where tags were written in it unescaped. */
  contentOf(element?: XmlElement): string;
}

/** No entity is ever fetched or expanded. Those of HTML are left for its reader. */
export function readXml(source: string, name: string): XmlFile {
  // Moodle accepts blank lines above the declaration, and control characters.
  const text = source.replace(/^\s+<\?xml[^>]*>/, (start) => start.replace(/[^\n]/g, ""))
    .replace(/[^\P{Cc}\t\n\r]/gu, " ");
  let root: XmlElement;
  try {
    root = parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true }).root!;
  } catch (cause) {
    const reason = cause instanceof XmlError ? cause.message.split("\n")[0] : "it is too deep";
    throw new InputError(`${name} is not well-formed XML: ${reason}.`, { cause });
  }
  let [offset, line] = [0, 1];
  return {
    root,
    lineOf({ start }): number {
      for (; offset < start; offset++) if (text[offset] === "\n") line++;
      return line;
    },
    contentOf: (element) =>
      element?.children.some((node) => node instanceof XmlElement)
        ? text.slice(element.children[0].start, element.children.at(-1)!.end)
        : element?.text ?? "",
  };
}

export function nameOf({ name }: XmlElement): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Those with this name, or all. */
export function children(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter((node): node is XmlElement =>
    node instanceof XmlElement && (name === undefined || nameOf(node) === name)
  );
}

/** The first element down this path. */
export function child(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((element, name) => children(element, name).at(0), parent);
}

/** The outermost elements that have one of these names, in their order. */
export function descendants(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return children(parent).flatMap((one) =>
    names.includes(nameOf(one)) ? one : descendants(one, ...names)
  );
}
