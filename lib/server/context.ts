// The part of Fresh's types that routes use, so that they need nothing from JSR.
import type { ComponentType, VNode } from "preact";
import type { Services } from "./services.ts";

/** What one request carries from the middleware to its handler, its page and the layout. */
export interface State {
  services: Services;
  /** Whether the caller holds the owner's token. */
  owner: boolean;
  /** The page's title, without the product's name. */
  title?: string;
  /** Stylesheets that this page adds, such as `/styles/runs.css`. */
  styles?: readonly string[];
}

export interface Context {
  readonly req: Request;
  readonly url: URL;
  /** The pattern that matched, such as `/runs/:id`, or null. */
  readonly route: string | null;
  readonly params: Readonly<Record<string, string>>;
  readonly info: Deno.ServeHandlerInfo<Deno.NetAddr>;
  readonly state: State;
  error: unknown;
  next(): Promise<Response>;
  redirect(path: string, status?: number): Response;
  render(page: VNode, init?: ResponseInit): Promise<Response>;
}

export interface PageResponse<Data> {
  readonly data: Data;
  readonly status?: number;
  readonly headers?: HeadersInit;
}

type Reply<Data> = Response | PageResponse<Data>;

export type Handler<Data = never> = (ctx: Context) => Reply<Data> | Promise<Reply<Data>>;

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export type Handlers<Data = never> = { readonly [M in Method]?: Handler<Data> };

export type Middleware = (ctx: Context) => Response | Promise<Response>;

export interface PageProps<Data = undefined>
  extends Pick<Context, "req" | "url" | "route" | "params" | "state" | "error"> {
  readonly data: Data;
}

export interface AppProps extends PageProps {
  readonly Component: ComponentType;
}
