// Serves routes/, islands/ and static/ as Fresh would. Access and headers are not its business:
// they live in routes/_middleware.ts, so that they hold under Fresh too.
import { type ComponentType, h, type VNode } from "preact";
import type { AppProps, Context, Handlers, Method, PageProps, State } from "../context.ts";
import type { Services } from "../services.ts";
import { createRenderer } from "./islands.ts";
import type { Manifest } from "./manifest.ts";
import { createRouter, middlewaresOf, type RouteModule } from "./router.ts";
import { staticFile } from "./static-files.ts";

const PAGE_ONLY: Handlers<unknown> = { GET: () => ({ data: undefined }) };

export function createHost(
  manifest: Manifest,
  staticFolder: string,
  services: Services,
): Deno.ServeHandler<Deno.NetAddr> {
  const match = createRouter(manifest.routes);
  const renderDocument = createRenderer(manifest);
  const rootMiddlewares = middlewaresOf(manifest.routes, "/index");
  const App = (manifest.routes["/_app"] as { default: ComponentType<AppProps> }).default;

  return async (req, info) => {
    const url = URL.parse(req.url);
    if (url === null) return new Response("The Host header is malformed.", { status: 400 });
    const file = await staticFile(staticFolder, req, url.pathname);
    if (file) return file;

    const { route, params = {} } = match(url.pathname.replace(/(.)\/$/, "$1")) ?? {};
    const remaining = [...route?.middlewares ?? rootMiddlewares];
    const ctx: Context = {
      req,
      url,
      info,
      params,
      route: route?.pattern ?? null,
      state: { services } as State,
      error: null,
      next: async () => await (remaining.shift()?.(ctx) ?? runRoute(ctx, route?.module)),
      redirect: (location, status = 302) => new Response(null, { status, headers: { location } }),
      render(page, init) {
        const app = h(App, { ...pageProps(ctx, undefined), Component: () => page });
        const response = new Response(renderDocument(app as VNode), init);
        response.headers.set("content-type", "text/html; charset=utf-8");
        return Promise.resolve(response);
      },
    };
    try {
      return await ctx.next();
    } catch (error) {
      ctx.error = error;
      return await runRoute(ctx, manifest.routes["/_error"]);
    }
  };
}

async function runRoute(ctx: Context, module?: RouteModule): Promise<Response> {
  if (module === undefined) throw httpError(404);
  const { handler = PAGE_ONLY, default: Page } = module;
  const method = (ctx.req.method === "HEAD" ? "GET" : ctx.req.method) as Method;
  const handle = typeof handler === "function"
    ? handler
    : Object.hasOwn(handler, method) && handler[method];
  if (!handle) throw httpError(405);
  const reply = await handle(ctx);
  if (reply instanceof Response) return reply;
  if (Page === undefined) throw new Error(`${ctx.route} returned data but has no page.`);
  const { data, ...init } = reply;
  return await ctx.render(h(Page, pageProps(ctx, data)) as VNode, init);
}

function pageProps<Data>(ctx: Context, data: Data): PageProps<Data> {
  const { req, url, route, params, state, error } = ctx;
  return { req, url, route, params, state, error, data };
}

/** Shaped like Fresh's HttpError. */
function httpError(status: number): Error {
  return Object.assign(new Error(`HTTP ${status}`), { status });
}
