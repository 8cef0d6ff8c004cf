import type { JSX } from "preact";

const TITLES: Readonly<Record<number, string>> = {
  403: "Not allowed",
  404: "Not found",
  413: "Too large",
  429: "Too many tries",
  500: "Something went wrong",
};

export function problemTitle(status: number): string {
  return TITLES[status] ?? "That did not work";
}

export function Problem({ status, message }: { status: number; message: string }): JSX.Element {
  return (
    <section class="narrow stack">
      <p class="eyebrow">Error {status}</p>
      <h1>{problemTitle(status)}</h1>
      <p class="lead">{message}</p>
      <p class="cluster">
        <a class="button primary" href="/">Home</a>
        <a class="button" href="/runs">Your runs</a>
        <a class="button" href="/learn">The course</a>
      </p>
    </section>
  );
}
