import type { ComponentChildren, VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { CHART_STYLES, PAGE_STYLES } from "./styles.ts";

export interface PageOptions {
  readonly title: string;
  /** The command that writes such a page, and so may replace it. The default is `report`. */
  readonly command?: string;
  /** A sentence or two under the title. */
  readonly lead?: ComponentChildren;
  /** Links to the page's sections: each one's `id` and its link's text. */
  readonly contents?: Readonly<Record<string, string>>;
  readonly footer?: ComponentChildren;
  /** More CSS. It is not escaped, so it must never hold a user's text. */
  readonly styles?: string;
}

/** The page runs nothing and fetches nothing, whatever ends up in it. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** One HTML file that needs no other, in light and dark, on a phone and on paper. */
export function renderPage(options: PageOptions, body: ComponentChildren): string {
  const { title, command = "report", lead, contents, footer, styles = "" } = options;
  const css = PAGE_STYLES + CHART_STYLES + styles;
  return "<!doctype html>\n" + renderToString(
    <html lang="en-GB">
      <head>
        <meta charset="utf-8" />
        <meta name="generator" content={`Skillspace ${command}`} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <title>{title}</title>
        <link rel="icon" href="data:," />
        <style dangerouslySetInnerHTML={{ __html: css }} />
      </head>
      <body>
        <header>
          <p class="brand">Skillspace</p>
          <h1>{title}</h1>
          {lead && <p class="lead">{lead}</p>}
          {contents && (
            <nav class="contents" aria-label="Contents">
              {Object.entries(contents).map(([id, text]) => <a key={id} href={`#${id}`}>{text}</a>)}
            </nav>
          )}
        </header>
        <main>{body}</main>
        {footer && (
          <footer>
            <p>{footer}</p>
          </footer>
        )}
      </body>
    </html>,
  );
}

export function Section(props: { id: string; title: string; children: ComponentChildren }): VNode {
  return (
    <section id={props.id}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}
