// Spots islands while a page renders, and wraps each with what client.ts needs to hydrate it.
import { type ComponentType, createContext, h, isValidElement, options, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { renderToString } from "preact-render-to-string";
import type { Manifest } from "./manifest.ts";

type Props = Record<string, unknown>;

const InsideIsland = createContext(false);
const BundlesUsed = createContext(new Set<string>());

/** Returns a function that renders a whole document. */
export function createRenderer({ islands, client }: Manifest): (document: VNode) => string {
  const wrappers = new Map<unknown, ComponentType<Props>>();
  for (const [bundle, module] of Object.entries(islands)) {
    for (const [name, island] of Object.entries(module)) {
      if (typeof island === "function") wrappers.set(island, wrap(island, bundle, name));
    }
  }
  const previousHook = options.vnode;
  options.vnode = (vnode) => {
    vnode.type = (wrappers.get(vnode.type) ?? vnode.type) as typeof vnode.type;
    previousHook?.(vnode);
  };

  return (document) => {
    const used = new Set<string>();
    const html = renderToString(h(BundlesUsed.Provider, { value: used }, document));
    if (used.size === 0) return `<!DOCTYPE html>${html}`;
    const preloads = [...used].map((bundle) => `<link rel="modulepreload" href="${bundle}">`);
    const scripts = `${preloads.join("")}<script type="module" src="${client}"></script>`;
    return `<!DOCTYPE html>${html.replace("</head>", `${scripts}</head>`)}`;
  };
}

function wrap(island: ComponentType<Props>, bundle: string, name: string): ComponentType<Props> {
  return function Island(props: Props): VNode {
    const nested = useContext(InsideIsland);
    const used = useContext(BundlesUsed);
    // The hook swaps the type for this wrapper again, so it is put back.
    const content = Object.assign(h(island, props), { type: island }) as VNode;
    if (nested) return content;
    used.add(bundle);
    checkPlainJson(props, island.name);
    const data = { "data-bundle": bundle, "data-name": name, "data-props": JSON.stringify(props) };
    return h(
      "skillspace-island",
      data,
      h(InsideIsland.Provider, { value: true }, content),
    ) as VNode;
  };
}

/** Anything else would reach the browser changed, and differently under each host. */
export function checkPlainJson(value: unknown, place: string): void {
  if (value == null || typeof value === "string" || typeof value === "boolean") return;
  if (Number.isFinite(value)) return;
  if (Array.isArray(value)) {
    return value.forEach((entry, at) => checkPlainJson(entry, `${place}[${at}]`));
  }
  if (Object.getPrototypeOf(value) !== Object.prototype || isValidElement(value)) {
    throw new TypeError(`An island's props must be plain JSON, and ${place} is not.`);
  }
  for (const [key, entry] of Object.entries(value)) checkPlainJson(entry, `${place}.${key}`);
}
