import type { JSX } from "preact";

const SECTIONS = [
  { path: "/runs", label: "Runs" },
  { path: "/learn", label: "Learn" },
  { path: "/lab", label: "Lab" },
  { path: "/classes", label: "Classes" },
];

export function SiteHeader({ path, owner }: { path: string; owner: boolean }): JSX.Element {
  return (
    <header class="site-header">
      <div class="page">
        <a class="brand" href="/">
          <img src="/logo.svg" alt="" width="26" height="26" />
          Skillspace
        </a>
        <nav aria-label="Sections">
          {SECTIONS.map((section) => (
            <a
              key={section.path}
              href={section.path}
              aria-current={`${path}/`.startsWith(`${section.path}/`) ? "true" : undefined}
            >
              {section.label}
            </a>
          ))}
        </nav>
        {owner
          ? (
            <form method="post" action="/sign-out">
              <button type="submit" class="quiet small">Sign out</button>
            </form>
          )
          : <a class="button quiet small" href="/join">Join a class</a>}
      </div>
    </header>
  );
}
