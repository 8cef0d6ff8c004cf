// @ts-expect-error saxen has no types.
import { Parser } from "saxen";

export type Attributes = Readonly<Record<string, string | undefined>>;

/** By an element's name, without its prefix. `close` gets the text since the last tag. */
export interface XmlHandlers {
  readonly open?: Readonly<Record<string, (attributes: Attributes) => void>>;
  readonly close?: Readonly<Record<string, (text: string) => void>>;
}

type Decode = (text: string) => string;

/** Walks a document without building it, so that a large sheet takes little memory. */
export function walkXml(bytes: Uint8Array | undefined, handlers: XmlHandlers): void {
  if (!bytes) return;
  const [open, close] = [
    new Map(Object.entries(handlers.open ?? {})),
    new Map(Object.entries(handlers.close ?? {})),
  ];
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let text = "";
  const parser = new Parser();
  parser.on(
    "openTag",
    (name: string, attributesOf: () => Record<string, string>, decode: Decode) => {
      text = "";
      const handle = open.get(local(name));
      if (!handle) return;
      const [given, attributes]: Record<string, string>[] = [attributesOf(), {}];
      for (const key in given) attributes[local(key)] = decode(given[key]);
      handle(attributes);
    },
  );
  parser.on("text", (value: string, decode: Decode) => text += decode(value));
  parser.on("cdata", (value: string) => text += value);
  parser.on("closeTag", (name: string) => close.get(local(name))?.(text));
  parser.parse(new TextDecoder().decode(bytes));
}
