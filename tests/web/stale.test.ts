// Pages that another tab has outdated, and runs that follow from others.
import assert from "node:assert/strict";
import { browserTest, visit } from "../support/browser.ts";
import { api, finishedRun, LONG_RUN } from "../support/runs.ts";
import { startServer } from "../support/server.ts";
import { button } from "./support.ts";

browserTest("an outdated tab undoes nothing, and runs follow what was asked", async (newPage) => {
  await using server = await startServer();
  const page = await newPage({ expectedErrors: /status of 40[04]/ });
  const call = (...args) => api(server, ...args);
  const open = (path) => visit(page, server.url + path);
  await visit(page, server.link);

  const { id } = await finishedRun(server);
  await open(`/runs/${id}`);
  await call("PATCH", `/runs/${id}`, { skills: ["constructor", "Borrowing"] });
  await button(page, "Rename").click();
  await page.getByLabel("Run", { exact: true }).fill("Mock");
  await button(page, "Save").click();
  await page.getByRole("heading", { name: "Mock" }).waitFor();
  await call("PATCH", `/runs/${id}`, { skills: { constructor: "Adding" } });
  const { columns } = await call("GET", `/runs/${id}/tables/q?format=json`);
  assert.deepEqual(columns, ["item", "Adding", "Borrowing"]);

  const long = await call("POST", "/runs", LONG_RUN);
  const again = (run, changes = {}) => call("POST", `/runs/${run.id}/again`, changes);
  const second = await again(long);
  const queued = [second, await again(second), await again({ id })];
  assert.deepEqual(queued.map(({ name }) => name), [
    `${long.name} (2)`,
    `${long.name} (3)`,
    "Mock (2)",
  ]);
  await open(`/runs/${second.id}`);
  for (const run of [...queued, long]) await call("DELETE", `/runs/${run.id}`);
  await page.getByText(/no (such )?run/).waitFor();

  const refusal = await call("POST", "/runs", { kind: "reproduce", sets: [] }, 400);
  assert.match(refusal.error, /one or more of 1a/);

  // A sweep's page leads to this form, whatever became of the sweep.
  const sweep = await call("POST", "/runs", {
    kind: "dimensions",
    data: { example: "simulated-learners" },
  });
  await call("POST", `/runs/${sweep.id}/cancel`);
  await open(`/runs/new?from=${sweep.id}&skills=2&method=marginal`);
  await button(page, "Start the run").click();
  await page.waitForURL(/runs\/(?!new)/);
  const { request } = await call("GET", new URL(page.url()).pathname);
  assert.deepEqual([request.skills, request.method ?? "marginal"], [2, "marginal"]);
});
