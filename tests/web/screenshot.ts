// Takes the picture in the README and docs/reference/web-app.md:
//   deno task build:web && deno run -A tests/web/screenshot.ts
import { join } from "node:path";
import { visit, withBrowser } from "../support/browser.ts";
import { ROOT } from "../support/cli.ts";
import { EXAMPLE, finishedRun } from "../support/runs.ts";
import { startServer } from "../support/server.ts";

await using server = await startServer();
const { id } = await finishedRun(server, { data: EXAMPLE, q: "data" });
await withBrowser(async (newPage) => {
  const page = await newPage({ viewport: { width: 1200, height: 1360 }, deviceScaleFactor: 1.5 });
  await visit(page, server.link.replace("/?", `/runs/${id}?`));
  await page.getByRole("img", { name: /map of the items/ }).waitFor();
  const last = await page.locator(".panel", { hasText: "What each item needs" }).boundingBox();
  await page.screenshot({
    path: join(ROOT, "docs/images/web-app.png"),
    fullPage: true,
    clip: { x: 0, y: 0, width: 1200, height: Math.ceil(last.y + last.height) + 16 },
  });
});
