// How fast the lab answers in Chromium, on all of Reuters with every term. Each change is made at
// the start of a frame, and timed until the page has painted the frame that shows its result.
//
//   deno task build:web && deno run -A bench/lab.ts
import { columns } from "../lib/cli/output.ts";
import { visit, withBrowser } from "../tests/support/browser.ts";
import { startServer } from "../tests/support/server.ts";

const CHANGES = 100;
const CASES = [
  { name: "Move the straight line", query: "rule=line", slider: "Intercept q slider" },
  { name: "Move the curve", query: "rule=curve&intercept=e^-600", slider: "log m slider" },
  { name: "Change α", query: "", slider: "Smoothing α slider" },
  { name: "Change the features", query: "", slider: "Features slider" },
];

/** Runs in the page. */
async function sweep(slider: HTMLInputElement, changes: number): Promise<number[]> {
  const score = document.querySelector(".lab-score")!;
  const frame = (): Promise<number> => new Promise(requestAnimationFrame);
  const painted = (): Promise<unknown> =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  const [min, max] = [Number(slider.min), Number(slider.max)];
  const times = [];
  for (let change = 0; change < changes; change++) {
    await frame();
    const start = performance.now();
    slider.value = String(min + (max - min) * (0.1 + 0.08 * (change % 10)));
    slider.dispatchEvent(new Event("input"));
    await Promise.resolve(); // Preact renders in a microtask.
    while (score.ariaBusy === "true") await frame();
    await painted();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

await using server = await startServer();
await withBrowser(async (newPage) => {
  const page = await newPage();
  const browser = await page.context().browser().newBrowserCDPSession();
  const cpuSeconds = async (): Promise<number> =>
    (await browser.send("SystemInfo.getProcessInfo")).processInfo.reduce(
      (sum, { cpuTime }) => sum + cpuTime,
      0,
    );

  const tab = await page.context().newCDPSession(page);
  await tab.send("Performance.enable", { timeDomain: "threadTicks" });
  const pageSeconds = async (): Promise<number> =>
    (await tab.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")
      .value;
  const clocks = (): Promise<number[]> => Promise.all([pageSeconds(), cpuSeconds()]);

  const rows = [["", "Median ms", "95th percentile", "CPU ms: page's thread", "all of Chromium"]];
  for (const { name, query, slider } of CASES) {
    await visit(page, `${server.url}/lab?${query}`);
    await page.locator(".lab-plots").waitFor();
    const before = await clocks();
    const times = await page.getByLabel(slider).evaluate(sweep, CHANGES);
    const cpu = (await clocks()).map((after, at) => 1000 * (after - before[at]) / CHANGES);
    rows.push([
      name,
      ...[times[CHANGES * 0.5], times[CHANGES * 0.95], ...cpu].map((ms) => ms.toFixed(1)),
    ]);
  }
  console.log(columns(rows));
});
