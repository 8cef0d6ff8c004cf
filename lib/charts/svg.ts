import { parseHTML } from "linkedom";
import { type ComponentChild, h, type VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { DEFAULT_WIDTH, drawFigure, type Figure, figureAt, type FigureSource } from "./figure.ts";

/** A figure as an SVG document, drawn without a browser. `command` is the one that writes it. */
export function figureToSvg(source: FigureSource, width = DEFAULT_WIDTH, command?: string): string {
  const xmlns = "http://www.w3.org/2000/svg";
  return renderToString(
    figureToNode(figureAt(source, width), {
      xmlns,
      ...command && { "data-generator": `Skillspace ${command}` },
    }),
  );
}

/** A figure as Preact nodes, so that its text is escaped like any other on the page. */
export function figureToNode(figure: Figure, attributes: Record<string, string> = {}): VNode {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  return toNode(drawFigure(figure, document), attributes);
}

const GEOMETRY = /^(c?[xy][12]?|d|r|width|height|transform)$/;

function toNode(element: Element, extra: Record<string, string> = {}): VNode {
  const attributes = Array.from(element.attributes, ({ name, value }) => [
    name,
    GEOMETRY.test(name) ? value.replace(/(\.\d\d)\d+/g, "$1") : value, // A third of the size.
  ]);
  const children = Array.from(
    element.childNodes,
    (child): ComponentChild =>
      child.nodeType === child.ELEMENT_NODE ? toNode(child as Element) : child.textContent,
  );
  return h(element.localName, { ...Object.fromEntries(attributes), ...extra }, children) as VNode;
}
