// Redraws the images of docs/reference/reproduction.md: deno run -A scripts/reproduction-images.ts FILE.json
import type { Figure } from "../lib/charts/figure.ts";
import { figureToSvg } from "../lib/charts/svg.ts";
import { sweepFigure } from "../lib/charts/sweep-figure.ts";
import { targetFigure } from "../lib/charts/target-figure.ts";
import type { Reproduction } from "../lib/experiments/reproduction/reproduce.ts";

const { figures, sweeps }: Reproduction = JSON.parse(await Deno.readTextFile(Deno.args[0]));
const items = figures.find(({ figure, method }) => figure === 5 && method === "marginal")!;
const sweep = sweeps.find(({ method }) => method === "joint")!;

await save("reproduction-items.svg", targetFigure(items.pictures[0]));
await save("reproduction-sweep.svg", { ...sweepFigure(sweep), height: 360 });

/** An image cannot see the page's colours, so it brings its own background. */
async function save(name: string, figure: Figure): Promise<void> {
  const svg = figureToSvg(figure, 400).replace("<svg ", '<svg style="background: white" ');
  await Deno.writeTextFile(new URL(`../docs/images/${name}`, import.meta.url), svg);
}
