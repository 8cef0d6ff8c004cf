import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { stoppedServers } from "./server.ts";

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true };

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** The headless shell comes first, since it takes half the time. */
const executablePath = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

/**
 * A test in Chromium. `work` gets `newPage(options)`, where each page is a new visitor with its own
 * cookies and the options are Playwright's. An error in any page's console, or a request to another
 * site, fails the test; `newPage({ expectedErrors: /401/ })` lets some errors pass.
 */
export function browserTest(name, work) {
  const ignore = executablePath === undefined && !Deno.env.get("REQUIRE_CHROMIUM");
  if (ignore) console.warn(`Skipping "${name}": Chromium is not on the PATH.`);
  Deno.test(
    { name, ignore, sanitizeOps: false, sanitizeResources: false },
    () => withBrowser(work),
  );
}

/** The same outside a test, for benchmarks and screenshots. */
export async function withBrowser(work) {
  assert.ok(executablePath, "Chromium is not on the PATH.");
  // No page uses WebGL, and emulating a GPU is slow.
  const args = ["--disable-gpu", "--disable-software-rasterizer"];
  const browser = await chromium.launch({ executablePath, args });
  const errors = [];

  async function newPage({ expectedErrors, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    function note(text) {
      if (expectedErrors?.test(text) || stoppedServers.has(new URL(page.url()).origin)) return;
      errors.push(`${page.url()}: ${text}`);
    }
    page.setDefaultTimeout(60_000);
    page.on("console", (message) => message.type() === "error" && note(message.text()));
    page.on("pageerror", (error) => note(error.stack ?? error.message));
    page.on("request", (request) => {
      if (/^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url())) {
        note(`asked for ${request.url()}`);
      }
    });
    return page;
  }

  try {
    await work(newPage);
    assert.deepEqual(errors, []);
  } catch (error) {
    if (errors.length > 0) console.error(errors.join("\n"));
    throw error;
  } finally {
    await browser.close();
  }
}

/** Opens an address, and waits until its islands respond. */
export async function visit(page, url) {
  const response = await page.goto(url);
  await hydrated(page);
  return response;
}

export async function hydrated(page) {
  await page.waitForLoadState();
  await page.locator("skillspace-island[data-props]").first().waitFor({ state: "detached" });
}

/** Fails on anything that axe-core calls serious or critical. */
export async function assertAccessible(page) {
  if (await page.evaluate("!globalThis.axe")) await page.evaluate(AXE);
  const violations = await page.evaluate(
    "axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)",
  );
  const found = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  assert.deepEqual(found, [], `${page.url()}\n${found.join("\n")}`);
}

/** Fails if the page is wider than its window. */
export async function assertFitsWidth(page) {
  const excess = await page.evaluate("document.documentElement.scrollWidth - innerWidth");
  assert.ok(excess <= 0, `${page.url()} is ${excess} pixels too wide.`);
}
