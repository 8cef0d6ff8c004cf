import type { ComponentType } from "preact";
import type { Handler, Handlers, Middleware, PageProps } from "../context.ts";
import type { Manifest } from "./manifest.ts";

export interface RouteModule {
  readonly handler?: Handlers<unknown> | Handler<unknown>;
  readonly default?: ComponentType<PageProps<unknown>>;
}

export interface Route {
  readonly pattern: string;
  readonly module: RouteModule;
  /** Outermost first. */
  readonly middlewares: readonly Middleware[];
}

export interface Match {
  readonly route: Route;
  readonly params: Record<string, string>;
}

/** Fresh's file names as patterns: `/runs/[id]/index` is `/runs/:id`. */
export function routePattern(file: string): string {
  const path = file.replace(/\[\.\.\.(\w+)\]/g, ":$1*").replace(/\[(\w+)\]/g, ":$1");
  return path.replace(/\/index$/, "") || "/";
}

/** Special files such as `_app`, and those in a folder such as `(_components)`, are no routes. */
export function isRoute(file: string): boolean {
  return !/\/_\w+$|\/\(_/.test(file);
}

/** The `_middleware` of each folder on the way to `file`. */
export function middlewaresOf(files: Manifest["routes"], file: string): Middleware[] {
  const folders = file.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("/"));
  return folders.slice(0, -1).flatMap((folder) => {
    const module = files[`${folder}/_middleware`] as Record<string, Middleware> | undefined;
    return module?.default ?? module?.handler ?? [];
  });
}

export function createRouter(files: Manifest["routes"]): (path: string) => Match | undefined {
  const routes = Object.keys(files).filter(isRoute).map((file) => {
    const pattern = routePattern(file);
    const route = { pattern, module: files[file], middlewares: middlewaresOf(files, file) };
    return {
      route,
      start: pattern.split(/\/?:/)[0],
      matcher: new URLPattern({ pathname: pattern }),
    };
  });
  // A literal segment wins over a parameter, and a parameter over a wildcard.
  const rank = ({ pattern }: Route): string =>
    pattern.split("/").map((part) => part.endsWith("*") ? 2 : Number(part.includes(":"))).join("");
  routes.sort((a, b) => rank(a.route).localeCompare(rank(b.route)));

  return (pathname) => {
    for (const { route, start, matcher } of routes) {
      // Comparing the literal start is far quicker than running the pattern.
      const isLiteral = start === route.pattern;
      if (isLiteral && pathname === start) return { route, params: {} };
      if (isLiteral || !pathname.startsWith(start)) continue;
      const groups = matcher.exec({ pathname })?.pathname.groups;
      if (groups === undefined) continue;
      try {
        const params = Object.entries(groups).map(([name, text = ""]) => [name, decodeURI(text)]);
        return { route, params: Object.fromEntries(params) };
      } catch {
        return undefined; // A malformed escape names no page.
      }
    }
  };
}
